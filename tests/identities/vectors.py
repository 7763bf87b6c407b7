"""Vectors of symbols."""

import sympy as sp


def vector(name, n=3):
    return sp.Matrix(sp.symbols(f"{name}:{n}", real=True))


def square(v):
    return v.dot(v)
