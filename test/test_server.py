"""The client against a scripted server."""

import base64
import json
import time

import numpy as np
import pytest
from chat_stub import chat_stub, event, saying

from walkguide_ros.errors import WalkguideError
from walkguide_ros.io.pictures import decode_picture
from walkguide_ros.vlm.savlm.format import goal_of
from walkguide_ros.vlm.server import Server
from walkguide_ros.vlm.server_narrator import FORMAT, ServerNarrator

STREAM = "text/event-stream"


def delta(**parts):
    return f"data: {json.dumps({'error': None, 'choices': [{'delta': parts or None}]})}\n\n"


def test_the_request_has_the_picture_in_its_colours_and_the_goal():
    red = np.full((1440, 2560, 3), (250, 0, 0), np.uint8)
    with chat_stub(lambda _: saying("Sure!\n<DECISION> Go. </DECISION>")) as (url, requests):
        (narration,) = ServerNarrator(Server(url, "big")).narrate([(red, (0.25, 0.75))])
    ((_, _, body),) = requests
    assert set(body) == {"model", "messages", "max_completion_tokens", "temperature", "stream"}
    picture, words = body["messages"][0]["content"]
    jpeg = base64.b64decode(picture["image_url"]["url"].partition(",")[2])
    sent = decode_picture(np.frombuffer(jpeg, np.uint8), "")
    assert sent.shape == (720, 1280, 3) and sent[0, 0].tolist() == pytest.approx((250, 0, 0), abs=3)
    assert (body["model"], goal_of(words["text"]), narration.passable) == (
        "big",
        (0.25, 0.75),
        True,
    )


def test_a_model_that_copies_the_format_has_not_said_go():
    with chat_stub(lambda _: saying(FORMAT)) as (url, _):
        (narration,) = ServerNarrator(Server(url)).narrate(
            [(np.zeros((8, 8, 3), np.uint8), (0, 0))]
        )
    assert narration.passable is None


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_each_spelling_of_the_address_is_the_same(path):
    with chat_stub(lambda _: saying("yes")) as (url, requests):
        assert Server(url + path).chat("?") == "yes"
    assert requests[0][0] == "/v1/chat/completions"


@pytest.mark.parametrize("url", ["", "127.0.0.1:1", "ftp://127.0.0.1", "http://", "http://[::1"])
def test_there_is_no_default_address(url):
    with pytest.raises(WalkguideError, match="no server's address"):
        Server(url)


def test_only_our_own_key_is_sent_and_no_message_shows_it(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    monkeypatch.delenv("WALKGUIDE_API_KEY", raising=False)
    with chat_stub(lambda _: (401, "text/plain", ["ours-123 is\nwrong"])) as (url, requests):
        for _ in range(2):
            with pytest.raises(WalkguideError) as caught:
                Server(url).chat("?")
            monkeypatch.setenv("WALKGUIDE_API_KEY", "ours-123")
    assert [headers["Authorization"] for _, headers, _ in requests] == [None, "Bearer ours-123"]
    assert str(caught.value).endswith("KEY is wrong")


def test_plain_http_goes_round_a_proxy(monkeypatch):
    with (
        chat_stub(lambda _: saying("proxy")) as (proxy, _),
        chat_stub(lambda _: saying("own")) as (url, _),
    ):
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, proxy)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "")
        assert Server(url).chat("?") == "own"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((503, "text/plain", ["Loading\nmodel"]), "refused with 503: Loading model"),
        ((200, "text/html", ["<html>"]), "no chat answer"),
        ((200, STREAM, ["data: {oops\n\n"]), "no chat answer: {oops"),
        ((200, STREAM, ["data: 7\n\n"]), "no chat answer"),
        ((200, STREAM, [event(["a list"])]), "no chat answer"),
        ((200, STREAM, [event("x" * 60_000)] * 2), "over 100000 characters"),
        ((200, STREAM, [event("Go"), 'data: {"error": "no memory"}\n\n']), "failed: no memory"),
        ((200, STREAM, [event("The way is", "content_filter")]), "withheld its answer: content_f"),
        ((200, STREAM, [delta(refusal="I cannot."), event(None, "stop")]), "answer: I cannot."),
        ((200, STREAM, [delta(reasoning_content="So"), event("", "length")]), "on reasoning"),
        ((200, STREAM, [event("<decision>go")]), "died mid-answer"),
    ],
)
def test_a_bad_answer_is_one_line_and_is_not_asked_for_again(reply, message):
    with chat_stub(lambda _: reply) as (url, requests), pytest.raises(WalkguideError) as caught:
        Server(url).chat("?")
    assert message in str(caught.value) and "\n" not in str(caught.value)
    assert len(requests) == 1


def test_comments_roles_and_usage_are_no_part_of_the_answer():
    pieces = [": ping\r\n\r\n", event(None), delta(), event("A "), event("bin.", "stop")]
    with chat_stub(lambda _: (200, STREAM, [*pieces, 'data: {"choices": []}\n\n'])) as (url, _):
        assert Server(url).chat("?") == "A bin."


def test_a_pause_of_our_own_is_not_the_servers_delay():
    pauses = [0, 0, 0.8, 0]

    def slowly():
        while pauses:
            time.sleep(0.01)
        yield event("late", "stop")

    with chat_stub(lambda _: (200, STREAM, slowly())) as (url, _):
        answer = Server(url, timeout=0.7).chat(
            "?", watch=lambda: pauses and time.sleep(pauses.pop())
        )
    assert answer == "late"
