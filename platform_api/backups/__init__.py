"""Backups, restoring from them, and where a project keeps them."""
