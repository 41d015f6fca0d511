"""A cluster's files and their versions. Saving is not deploying."""
