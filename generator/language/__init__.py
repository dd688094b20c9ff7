"""Probabilities from the suffix array."""
