"""The workbench, a local page for writing and revising."""
