"""Fits the signature finder: `python -m tools.fit_finder DATA_FOLDER FONT_FOLDER`."""
