"""Declension paradigms, suffix rules and phrase grammars, one folder per language."""
