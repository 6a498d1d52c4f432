"""An OpenAI-compatible server on loopback, which stands in for a language model."""

import json
import select
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NARRATION = {
    "destination": "The footway goes on.",
    "left": "A horse.",
    "right": "A building.",
    "path": "A bench blocks it.",
    "recommendation": "Stop for the bench.",
    "passable": False,
}
TAGGED = (
    "<dest_desc>{destination}</dest_desc><left_desc>{left}</left_desc>"
    "<right_desc>{right}</right_desc><path_desc>{path}</path_desc>"
    "<recommend>{recommendation}</recommend><decision>stop</decision><path_array>"
    "<point><x>0.5</x><y>0.95</y></point><point><x>0.5</x><y>0.6</y></point></path_array>"
).format(**NARRATION)


class ChatServer(ThreadingHTTPServer):
    """With `stalls`, it answers nothing, and sets `hung_up` when its client leaves."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.prompts, self.stalls, self.hung_up = [], False, threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = request["messages"][0]["content"][-1]["text"]
        self.server.prompts.append(prompt)
        if self.server.stalls:
            if select.select([self.connection], [], [], 60)[0]:
                self.server.hung_up.set()
            return
        text = TAGGED if "<decision>" in prompt else "It says exit."
        chunk = {"choices": [{"delta": {"content": text}, "finish_reason": "stop"}]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_):
        pass
