VERSION = "0.3.0"

RESULTS_VERSION = "0.3.0"
"""The last release that changed any result. Unfinished runs resume across later ones; set it with every such change."""
