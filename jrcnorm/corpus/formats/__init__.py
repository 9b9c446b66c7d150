"""The output formats, listed in format.py."""
