"""Fits the weights and limits of signature scores: `python -m tools.fit_decisions DATA_FOLDER`."""
