"""The one exception that users are meant to read."""


class WalkguideError(Exception):
    """Bad input or a missing dependency. The message is one line that names the cause."""


def one_line(error: BaseException) -> str:
    return " ".join(str(error).split()) or type(error).__name__
