"""Corpora in, models and tables out."""
