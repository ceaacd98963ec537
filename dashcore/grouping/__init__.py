"""Sorting a pile that nobody has labelled into writers, or into kinds of shape."""
