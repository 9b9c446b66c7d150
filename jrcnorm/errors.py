"""The one exception that bad input raises."""


class JrcnormError(ValueError):
    """Bad input. The message is one line that says what is wrong and what to do."""
