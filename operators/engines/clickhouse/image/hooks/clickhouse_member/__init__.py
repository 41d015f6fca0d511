"""What runs in a member of a ClickHouse cluster."""
