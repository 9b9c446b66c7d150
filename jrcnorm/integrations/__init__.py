"""What other libraries call."""
