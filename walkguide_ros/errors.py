"""The one exception that users are meant to read."""


class WalkguideError(Exception):
    """Bad input or a missing dependency. The message is one line that names the cause."""
