"""Markdown in, a Chapter out: its tree, its checks, and its twin."""
