"""Forms of verse: the built-in TOML files, how they are read, and the constraint that keeps a form."""
