"""Turns files of other kinds into plain text."""
