"""How the user is told: an exception for bad input, and a notice for input that was passed over."""

import logging

NOTICES = logging.getLogger("jrcnorm")


class JrcnormError(ValueError):
    """Bad input. The message is one line that says what is wrong and what to do."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
