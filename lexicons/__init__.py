"""Known names and word tables, one folder per language."""
