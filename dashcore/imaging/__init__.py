"""Pixels and polygons: finding the object in a picture, tracing it, and drawing."""
