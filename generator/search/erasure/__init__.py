"""The moves and offers with which the search makes a text by deleting words of a page."""
