"""Moving a cluster to a revision, and the history of that."""
