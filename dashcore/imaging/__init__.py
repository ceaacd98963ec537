"""Pixels and polygons: masks, outlines, thinning and drawing."""
