"""Entity ids across forms, documents and languages."""
