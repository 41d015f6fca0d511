"""Volumes that no member uses any more."""
