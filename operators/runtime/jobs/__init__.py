"""Applications that run once on a cluster, each with a driver in a pod of its own."""
