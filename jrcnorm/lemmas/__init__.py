"""The second stage: base forms, from the known names or an ending classifier."""
