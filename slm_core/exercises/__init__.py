"""Try an answer to an exercise, and say what is wrong with it."""

from slm_core.exercises._expect import Mismatch, checking, expect

__all__ = ["Mismatch", "checking", "expect"]
