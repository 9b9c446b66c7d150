"""Trains the guesser."""
