"""Resources that declare something inside a cluster."""
