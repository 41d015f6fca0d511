"""What runs in a member of a Spark cluster, and in a driver."""
