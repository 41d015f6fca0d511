"""Other operators' kinds: their registrations, and their objects in projects."""
