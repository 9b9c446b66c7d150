"""Builds the lemma tables and trains the network that chooses among their candidates."""
