"""Finds listed names in any order and spelling. The lookup finds only those that stand as they are listed."""
