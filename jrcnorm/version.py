VERSION = "0.2.1"

RESULTS_VERSION = "0.2.0"
"""The last release that changed any result. Unfinished runs resume across later ones; set it with every such change."""
