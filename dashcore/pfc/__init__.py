"""Probabilistic Features Combination (Jakóbczak 2017): modelling what lies between nodes."""
