"""Putting descriptors and classifiers together, and judging how well they do."""
