"""Moves backups between a pod and its project's bucket, with rclone and zstd. Engines supply and read plain streams."""
