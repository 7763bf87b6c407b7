"""The library of the book: method = model + strategy + algorithm.

Import from the subpackages, as in ``from slm_core.method import PolynomialRegression``.
Only the names in a subpackage's ``__all__`` are public.
"""
