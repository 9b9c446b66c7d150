"""The name lists that users bring."""
