"""Who wrote a text, and how much of it is new."""
