"""Applications that run once on a cluster, for any engine whose catalog entry has a `jobKind`."""
