"""The moves and offers with which the search makes a poem of whole lines of the corpus."""
