"""Lets a reader refuse the one record that is in another encoding, and not the whole file."""

from jrcnorm.files.opening import encoding_advice

KEEP_BYTES = "surrogateescape"


def undecodable(text: str, encoding: str | None) -> str | None:
    """What to tell the user if `text`, decoded with errors=KEEP_BYTES, has bytes of another encoding."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return encoding_advice(encoding)
    return None
