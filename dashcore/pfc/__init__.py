"""Probabilistic Features Combination (Jakóbczak 2017): modelling what lies between nodes."""

from dashcore.pfc import formula as formula
from dashcore.pfc import functions as functions
