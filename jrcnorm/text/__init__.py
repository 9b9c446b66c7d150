"""From a string to tokens."""
