"""Runs over whole corpora: reading records, working on them in shards, and writing results safely."""
