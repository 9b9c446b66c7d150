"""Builds models, lexicons and rules from data."""
