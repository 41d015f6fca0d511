"""The application developer's short way to a cluster."""
