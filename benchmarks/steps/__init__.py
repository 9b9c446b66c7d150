"""Each step has `measure(setting)`, which gives figures, and `tables(figures)`, which gives Markdown."""
