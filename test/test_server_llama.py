"""The client against a real llama.cpp server."""

import signal
import time

import httpx2
import numpy as np
import pytest
from llama_rig import PIECES, llama_server

from walkguide_ros.errors import WalkguideError
from walkguide_ros.vlm.answers import Cancelled
from walkguide_ros.vlm.chats import open_chat
from walkguide_ros.vlm.server import Server
from walkguide_ros.vlm.server_narrator import ServerNarrator

RGB = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)
ENDLESS = {"prompt": "Go on!", "most_tokens": 60_000}


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    with llama_server(tmp_path_factory.mktemp("llama"), "--mmproj", "projector.gguf") as running:
        yield running


def on_call(number, act):
    """A watch that acts once the answer is under way."""
    calls = []

    def watch():
        calls.append(None)
        if len(calls) == number:
            act()

    return watch


def test_a_picture_and_a_goal_come_back_as_a_narration(llama):
    (narration,) = ServerNarrator(open_chat(llama[1])).narrate([(RGB, (0.5, 0.6))])
    assert narration.text == "".join(PIECES)
    assert narration.descriptions[:2] == ("A café door.", "A wall & a bin.")
    assert narration.passable is False


def test_an_answer_ends_at_its_token_limit(llama):
    assert Server(f"{llama[1]}/v1", "any").chat("Go on!", most_tokens=5) == "!!!!!"


def test_cancelling_frees_the_server(llama):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        Server(llama[1]).chat(**ENDLESS, watch=on_call(4, cancel))
    # Its one slot would be busy for minutes.
    assert Server(llama[1], timeout=10).chat("Next.") == "".join(PIECES)
    assert not httpx2.get(f"{llama[1]}/slots", trust_env=False).json()[0]["is_processing"]


def test_the_deadline_holds_while_tokens_keep_coming(llama):
    with pytest.raises(WalkguideError, match=r"timed out after 0\.3 s"):
        Server(llama[1], timeout=0.3).chat(**ENDLESS)


def test_a_hung_server_times_out_and_serves_again_once_it_wakes(llama):
    process, url = llama
    process.send_signal(signal.SIGSTOP)
    try:
        server, start = Server(url, timeout=0.3), time.monotonic()
        with pytest.raises(WalkguideError, match="timed out"):
            server.chat("Hello.", RGB)
        assert 0.3 <= time.monotonic() - start < 3
    finally:
        process.send_signal(signal.SIGCONT)
    assert Server(url).chat("Hello.", RGB) == "".join(PIECES)


def test_refusals_and_death_are_each_named(tmp_path, monkeypatch):
    with llama_server(tmp_path, "--api-key", "test-key") as (process, url):
        with pytest.raises(WalkguideError, match=r"refused with 401.*WALKGUIDE_API_KEY"):
            Server(url).chat("Hello.")
        monkeypatch.setenv("WALKGUIDE_API_KEY", "test-key")
        server = Server(url)
        with pytest.raises(WalkguideError, match=r"refused with .*image input is not supported"):
            server.chat("Hello.", RGB)
        with pytest.raises(WalkguideError, match="died mid-answer"):
            server.chat(**ENDLESS, watch=on_call(8, process.kill))
        process.wait()
        with pytest.raises(WalkguideError, match="cannot reach"):
            server.chat("Hello.")
