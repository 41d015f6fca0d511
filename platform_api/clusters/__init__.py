"""Clusters, and the one path by which the API changes them."""
