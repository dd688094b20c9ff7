"""Procedures that make a poem out of a given text."""
