"""Serves the console, which is built into dist/."""
