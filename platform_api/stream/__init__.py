"""The change log, pushed to sockets."""
