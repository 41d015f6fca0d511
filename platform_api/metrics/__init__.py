"""The numbers that engines report, read from Prometheus."""
