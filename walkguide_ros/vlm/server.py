"""A model behind OpenAI's chat API: llama.cpp, vLLM, TensorRT Edge-LLM, or a hosted service."""

import asyncio
import base64
import math
import os
import time
from typing import Any, NamedTuple

import cv2
import httpx2
import numpy as np

from walkguide_ros.errors import WalkguideError, one_line, printable
from walkguide_ros.io.pictures import encode_jpeg
from walkguide_ros.vlm.answers import Watch, unwatched

KEY_VARIABLE = "WALKGUIDE_API_KEY"
"""Our own, so that a key meant for one service never reaches another."""
TIMEOUT = 60.0
WATCH_PERIOD = 0.05
LONGEST_SIDE = 1280
MOST_CHARACTERS = 100_000
QUOTED = 200
CUT_OFF = ("content_filter", "abort", "error")
"""Reasons for an end after which part of the answer is missing. The last two are vLLM's."""


class _Piece(NamedTuple):
    text: str
    refusal: str
    end: str

    @classmethod
    def of(cls, choice: Any) -> "_Piece":
        delta = choice.get("delta") or {}
        parts = delta.get("content"), delta.get("refusal"), choice.get("finish_reason")
        return cls(*("" + (part or "") for part in parts))  # anything but text is a TypeError


class Server:
    """A `Chat`. It never retries, and it gives a whole answer or raises `WalkguideError`."""

    def __init__(
        self, url: str, model: str = "", timeout: float = TIMEOUT, key_variable: str = KEY_VARIABLE
    ) -> None:
        """`timeout` is in seconds, for a whole answer. Nothing is sent until the first `chat`."""
        if not 0 < timeout < math.inf:
            raise WalkguideError(f"a server's time-out must be above 0 seconds, not {timeout:g}")
        self._url, self._model, self._timeout = _endpoint(url), model, timeout
        self._key_variable, self._key = key_variable, os.environ.get(key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise WalkguideError(f"{key_variable} must be one line of ASCII")
        self._name = f"the server at {self._url.scheme}://{self._url.netloc.decode()}"
        self.description = f"{model} on {self._name}" if model else self._name
        # A proxy could read plain HTTP, so only HTTPS follows the environment's settings.
        self._is_https = self._url.scheme == "https"
        self._trusted = httpx2.create_ssl_context()

    def chat(
        self,
        prompt: str,
        rgb: np.ndarray | None = None,
        most_tokens: int = 64,
        watch: Watch = unwatched,
    ) -> str:
        watch()
        request = {
            "messages": [{"role": "user", "content": _content(prompt, rgb)}],
            "max_completion_tokens": most_tokens,
            "temperature": 0,
            "stream": True,
        } | ({"model": self._model} if self._model else {})
        return asyncio.run(self._watched(request, watch))

    async def _watched(self, request: dict[str, Any], watch: Watch) -> str:
        """Leaving early closes the connection, which is what makes a server stop computing."""
        answer = asyncio.create_task(self._answer(request))
        deadline = time.monotonic() + self._timeout
        while not (await asyncio.wait([answer], timeout=WATCH_PERIOD))[0]:
            if (now := time.monotonic()) > deadline:
                raise WalkguideError(f"{self._name} timed out after {self._timeout:g} s")
            watch()
            deadline += time.monotonic() - now  # our own pause is not the server's delay
        return answer.result()

    async def _answer(self, request: dict[str, Any]) -> str:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        client = httpx2.AsyncClient(timeout=None, verify=self._trusted, trust_env=self._is_https)
        try:
            async with client, client.stream("POST", self._url, json=request, headers=headers) as r:
                if not r.is_success:
                    raise self._refusal(r.status_code, await anext(r.aiter_text(), ""))
                return await self._read(httpx2.EventSource(r))
        except (httpx2.ConnectError, httpx2.ProxyError) as error:
            raise WalkguideError(f"cannot reach {self._name}: {one_line(error)}") from None
        except (httpx2.SSEError, httpx2.DecodingError) as error:
            raise self._nonsense(str(error)) from None
        except httpx2.TransportError as error:
            raise WalkguideError(f"{self._name} died mid-answer: {one_line(error)}") from None

    async def _read(self, events: httpx2.EventSource) -> str:
        text, refusal, end = "", "", ""
        async for event in events:
            if event.data == "[DONE]":
                end = end or "stop"
                break
            for piece in self._pieces(event) if event.data else ():
                text, refusal, end = text + piece.text, refusal + piece.refusal, piece.end or end
            if len(text) + len(refusal) > MOST_CHARACTERS:
                raise self._nonsense(f"over {MOST_CHARACTERS} characters")
        if not end:
            raise WalkguideError(f"{self._name} died mid-answer: the stream has no end")
        if refusal or end in CUT_OFF:
            raise WalkguideError(f"{self._name} withheld its answer: {self._quote(refusal or end)}")
        if end == "length" and not text.strip():
            raise WalkguideError(f"{self._name} spent every token on reasoning: turn that off")
        return text.encode(errors="replace").decode().strip()

    def _pieces(self, event: httpx2.ServerSentEvent) -> list[_Piece]:
        try:
            chunk: Any = event.json()
            if chunk.get("error"):
                raise WalkguideError(f"{self._name} failed: {self._quote(str(chunk['error']))}")
            return list(map(_Piece.of, chunk["choices"]))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._nonsense(event.data) from None

    def _refusal(self, status: int, body: str) -> WalkguideError:
        hint = f" (its key goes in {self._key_variable})" if status in (401, 403) else ""
        return WalkguideError(f"{self._name} refused with {status}{hint}: {self._quote(body)}")

    def _nonsense(self, text: str) -> WalkguideError:
        return WalkguideError(f"{self._name} sent no chat answer: {self._quote(text)}")

    def _quote(self, text: str) -> str:
        text = text.replace(self._key, "KEY") if self._key else text
        return " ".join(printable(text[:QUOTED]).split())


def _endpoint(text: str) -> httpx2.URL:
    """Takes the server's root, its API's root, or the whole address."""
    try:
        url = httpx2.URL(text.strip())
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) < 2**16:
        raise WalkguideError(f"{text!r} is no server's address: give http://HOST:PORT/v1")
    root = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return url.copy_with(path=f"{root}/chat/completions")


def _content(prompt: str, rgb: np.ndarray | None) -> str | list[dict[str, Any]]:
    prompt = prompt.encode(errors="replace").decode()
    if rgb is None:
        return prompt
    if (scale := LONGEST_SIDE / max(rgb.shape)) < 1:
        rgb = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    jpeg = base64.b64encode(encode_jpeg(rgb)).decode()
    return [
        {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{jpeg}"}},
        {"type": "text", "text": prompt},
    ]
