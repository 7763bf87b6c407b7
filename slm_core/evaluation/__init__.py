"""Metrics, cross-validation and resampling, for any estimator."""
