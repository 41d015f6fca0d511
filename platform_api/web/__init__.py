"""What every route shares: errors, bodies, lists and headers."""
