"""Rules and names learned from unlabelled text."""
