"""What runs on each node, and what would block its drain."""
