"""Known names, and their lookup in any case form."""
