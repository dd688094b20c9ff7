"""Sources, their sentences and lines, tokens and back again, and the bundled sample."""
