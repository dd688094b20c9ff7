"""A collection of poems, from its plan to its pages."""
