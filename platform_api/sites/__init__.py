"""The Kubernetes clusters that Moorage serves."""
