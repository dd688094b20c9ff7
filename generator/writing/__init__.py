"""From a request to a series of texts: what lies between the public API and one search."""
