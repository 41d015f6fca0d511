"""Postgres: the mirror of Kubernetes, and the platform's own records."""
