"""Says where a finished text breaks a form or a constraint."""
