"""Taking backups, keeping them, finding them again in the bucket, and starting a cluster from one."""
