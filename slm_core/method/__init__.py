"""Estimators, each made of one model, one strategy and one algorithm."""
