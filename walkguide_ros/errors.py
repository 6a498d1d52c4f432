"""The one exception that users are meant to read, and text that is fit to show or say."""

import re

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""What a terminal or a voice would obey, and the stray bytes of a file's name."""


class WalkguideError(Exception):
    """Bad input or a missing dependency. The message is one line that names the cause."""


def printable(text: str) -> str:
    """One line, with a space for each control character."""
    return CONTROLS.sub(" ", text)


def one_line(error: BaseException) -> str:
    return " ".join(printable(str(error)).split()) or type(error).__name__
