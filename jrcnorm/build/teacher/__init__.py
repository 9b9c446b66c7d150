"""A pretrained encoder that labels raw text for the guesser."""
