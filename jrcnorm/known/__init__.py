"""Known names: lookup by stem, filtered by suffix rules."""
