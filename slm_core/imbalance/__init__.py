"""Remedies for a rare class, around any classifier."""
