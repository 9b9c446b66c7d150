"""Names in Slavic news: found, put in their base form and linked."""
