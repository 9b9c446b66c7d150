"""Measures jrcnorm and its peers, and writes the tables of docs/results.md."""
