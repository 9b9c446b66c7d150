"""The first stage: where the names are, from the lookup and the guesser, or from the caller."""
