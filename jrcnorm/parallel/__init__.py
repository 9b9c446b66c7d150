"""Batches of documents, and the worker processes that take them."""
