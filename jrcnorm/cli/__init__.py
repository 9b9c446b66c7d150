"""The jrcnorm command."""
