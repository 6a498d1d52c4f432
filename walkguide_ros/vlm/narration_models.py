"""The narrator's models, each loaded on first use. Nothing else of it imports torch."""

from collections.abc import Callable
from typing import Any

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.settings import NarratorSettings
from walkguide_ros.vlm.answers import Chat, Grounder, Narrator


class Models:
    """A load that fails is noted, raised, and tried again at the next use."""

    def __init__(self, settings: NarratorSettings) -> None:
        self.source = "server" if settings.server else "savlm"
        self.in_use: dict[str, str] = {}
        self.faults: dict[str, str] = {}
        self._settings = settings
        self._loaded: dict[str, Any] = {}

    def narrator(self) -> Narrator:
        if not self._settings.server:
            return self._load("SA-VLM", self._savlm)
        from walkguide_ros.vlm.server_narrator import ServerNarrator

        return ServerNarrator(self.chat())

    def chat(self) -> Chat:
        """Without a server it is SA-VLM's own base, so the weights are held once."""
        if self._settings.server:
            return self._load("server", self._server)
        return self._load("SA-VLM", self._savlm)

    def grounder(self) -> Grounder:
        return self._load("WalkGPT", self._walkgpt)

    def _load(self, name: str, make: Callable[[], Any]) -> Any:
        if name not in self._loaded:
            # The two tables are replaced whole, since another thread reads them.
            try:
                self._loaded[name] = make()
            except Exception as error:
                fault = f"{name} did not load: {cause_of(error)}"
                self.faults = self.faults | {name: fault}
                raise WalkguideError(fault) from error
            self.faults = {key: fault for key, fault in self.faults.items() if key != name}
            self.in_use = self.in_use | {name: self._loaded[name].description}
        return self._loaded[name]

    def _savlm(self) -> Any:
        from walkguide_ros.vlm.savlm import SaVlm

        return SaVlm(self._settings.model, self._settings.threads)

    def _server(self) -> Any:
        from walkguide_ros.vlm.server import Server

        return Server(self._settings.server, self._settings.served_model, self._settings.timeout)

    def _walkgpt(self) -> Any:
        from walkguide_ros.vlm.walkgpt.grounder import WalkGpt

        return WalkGpt(self._settings.grounder, self._settings.threads)


def cause_of(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return f"{error.name} is missing: pip install '.[narrator]' in the clone"
    return one_line(error)
