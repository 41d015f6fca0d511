"""What runs in a PostgreSQL member, around Patroni."""
