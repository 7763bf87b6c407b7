"""Generators whose truth is known, and small real data sets."""
