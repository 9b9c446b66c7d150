"""Builds the table of known entities."""
