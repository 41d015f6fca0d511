"""An engine's own commands, which work on a whole cluster and restart nothing."""
