"""Consumers, agents and nightly jobs, run by Kubernetes' own controllers."""
