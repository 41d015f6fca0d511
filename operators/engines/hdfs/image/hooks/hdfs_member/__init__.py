"""What runs in a member of an HDFS cluster."""
