"""A cluster's credentials: revealing them, rotating them, and keeping them out of its logs."""
