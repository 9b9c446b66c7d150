"""Ending classifiers: base forms for phrases that the known names do not settle."""
