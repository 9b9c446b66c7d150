"""The documents that the networks learn from, real and generated."""
