"""Learns the name matcher from names that are known in several spellings."""
