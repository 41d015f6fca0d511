"""What runs in a member of a Flink cluster."""
