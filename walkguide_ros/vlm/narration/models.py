"""The narrator's models, each compiled and loaded on first use."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from walkguide_ros.errors import WalkguideError, one_line
from walkguide_ros.extras import how_to_get
from walkguide_ros.files import shipped
from walkguide_ros.settings import NarratorSettings
from walkguide_ros.vlm.answers import Chat, Grounder, Narrator
from walkguide_ros.vlm.compiled import store
from walkguide_ros.vlm.compiled.folder import Kind, is_compiled


class AbsentError(WalkguideError):
    """No model is named for the work, and none is in `models/`. Trying again cannot help."""


class Models:
    """A load that fails is noted, raised, and tried again at the next use."""

    def __init__(self, settings: NarratorSettings) -> None:
        self.source = "server" if settings.server else "savlm"
        self.in_use: dict[str, str] = {}
        self.faults: dict[str, str] = {}
        self._settings = settings
        self._loaded: dict[str, Any] = {}
        self.can_describe = bool(settings.server or settings.model) or _is_shipped("savlm")
        self.can_ground = bool(settings.grounder) or _is_shipped("walkgpt")
        self.absent: dict[str, str] = {}
        """A line for each model that there is none of. It is never loaded, and is no fault."""
        if not self.can_describe:
            self.absent["SA-VLM"] = _absence("savlm", "narrator.model or narrator.server")
        if not self.can_ground:
            self.absent["WalkGPT"] = _absence("walkgpt", "narrator.grounder")

    @property
    def has_failed_to_load(self) -> bool:
        """Of the model that describes."""
        return bool(self.faults.keys() - {"WalkGPT"})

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

    def prepare(self) -> dict[str, str]:
        """Readies every model that there is for use with no network, and describes each."""
        settings = self._settings
        if self.can_describe and not settings.server:
            if settings.backend != "torch":  # those without the adapter too
                folder = store.compiled("savlm", settings.model, settings.backend, settings.threads)
                store.build_engines("savlm", folder, settings.backend, settings.threads)
            self.chat()
        if self.can_ground:
            self.grounder()
        return self.in_use

    def _load(self, name: str, make: Callable[[], Any]) -> Any:
        if name in self.absent:
            raise AbsentError(self.absent[name])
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
        from walkguide_ros.vlm.savlm.model import SaVlm

        return self._open(SaVlm, "savlm", self._settings.model)

    def _server(self) -> Any:
        from walkguide_ros.vlm.server import Server

        return Server(self._settings.server, self._settings.served_model, self._settings.timeout)

    def _walkgpt(self) -> Any:
        if not Path(self._settings.grounder).is_dir():  # before torch takes its time
            raise WalkguideError(f"{self._settings.grounder} is not a folder")
        from walkguide_ros.vlm.walkgpt.grounder import WalkGpt

        return self._open(WalkGpt, "walkgpt", self._settings.grounder)

    def _open(self, opener: Callable[..., Any], kind: Kind, model: str) -> Any:
        threads, backend = self._settings.threads, self._settings.backend
        if backend == "torch":
            if is_compiled(source := store.source_of(kind, model)):
                raise WalkguideError(f"{source} is compiled, so narrator.backend cannot be torch")
            return opener(model, threads)
        folder = store.compiled(kind, model, backend, threads)
        opened = opener(str(folder), threads, backend=backend)
        opened.description = opened.description.replace(str(folder), model or f"models/{kind}")
        return opened


def _is_shipped(folder: str) -> bool:
    return any(shipped(f"models/{folder}").glob("*.safetensors"))


def _absence(folder: str, settings: str) -> str:
    return f"models/{folder} has no weights: set {settings}, or run `walkguide train {folder}`"


def cause_of(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return how_to_get(error.name)
    return one_line(error)
