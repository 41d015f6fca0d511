"""Each figure beside a baseline from the same run. `make bench` runs them on a sandbox of their own."""
