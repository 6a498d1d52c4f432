"""Opens a general model by its name or its address, and imports only what that one needs."""

from walkguide_ros.vlm.answers import Chat


def is_url(name: str) -> bool:
    return "://" in name


def open_chat(name_or_url: str, served_model: str = "") -> Chat:
    """A server's address, a hub name or a folder. An empty name is the base of `models/savlm`."""
    if is_url(name_or_url):
        from walkguide_ros.vlm.server import Server

        return Server(name_or_url, served_model)
    from walkguide_ros.vlm.savlm.model import SaVlm

    return SaVlm(name_or_url)
