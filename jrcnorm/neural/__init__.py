"""What the two small networks share: features, weights and arithmetic."""
