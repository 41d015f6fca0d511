"""Access to Kubernetes: a client of raw JSON, list-and-watch, a cache, and Lease election."""
