"""Faster or more accurate forms of the solvers one folder up. A reader can ignore them.

Tests hold each equal to its plain form, and a row among the benchmark's twins pays for it.
"""
