"""What all engines share: ordering, gating, pinning, pausing, status and events."""
