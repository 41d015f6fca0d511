"""What Kubernetes and the operators have reported about a cluster."""
