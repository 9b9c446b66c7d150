import logging

NOTICES = logging.getLogger("jrcnorm")


class JrcnormError(ValueError):
    """Bad input. The message is one line that says what is wrong and what to do."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
