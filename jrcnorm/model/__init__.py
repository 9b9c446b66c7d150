"""What the small networks share: features, layers and the word tables."""
