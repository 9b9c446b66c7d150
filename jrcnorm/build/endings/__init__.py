"""Trains the ending classifier."""
