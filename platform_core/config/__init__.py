"""A cluster's files outside the pod: packing them, checking them, and previewing what a member will read."""
