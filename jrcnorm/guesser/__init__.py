"""The tagger that finds names which no list has."""
