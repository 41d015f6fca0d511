"""Decides what to do to a cluster next, as a pure function of its spec, what was observed, and the time.

Operators act on `plan.plan`. The API runs the same function ahead through `forecast.forecast`, for previews.
"""
