"""Exact results: bounds and closed-form risks."""
