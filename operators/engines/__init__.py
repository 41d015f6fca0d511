"""A folder an engine. Each exports `ENGINE`, and holds all that Moorage knows of that engine."""
