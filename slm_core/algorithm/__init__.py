"""Solvers: arrays go in, and a result comes out."""
