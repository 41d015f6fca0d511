class SandboxError(Exception):
    """Something that the user can put right. The message says what happened, and what to do."""
