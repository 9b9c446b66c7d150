"""How likely two spellings are one name. `keys` finds candidates, and `matcher` decides."""
