"""Readers for labelled corpora."""
