"""Files as people save them: text, tables, and where they lie."""
