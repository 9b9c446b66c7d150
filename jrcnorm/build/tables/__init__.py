"""What is looked up: word tables, lexicons and suffix rules."""
