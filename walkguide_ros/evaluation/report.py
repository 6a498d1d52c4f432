"""Results as Markdown tables for the terminal, and as one self-contained HTML page."""

import base64
import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

import cv2
import numpy as np

from walkguide_ros.errors import printable
from walkguide_ros.files import written_whole
from walkguide_ros.io.pictures import encode_jpeg

PICTURE_HEIGHT = 320
STYLE = """body { font: 15px sans-serif; margin: 2em } table { border-collapse: collapse }
th, td { border: 1px solid #bbb; padding: .2em .6em } img { max-width: 100% }
figure { display: inline-block; margin: .4em; vertical-align: top }
figcaption { width: 0; min-width: 100%; white-space: pre-line; overflow-wrap: anywhere }"""


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]

    def markdown(self) -> str:
        rows = [
            [" ".join(printable(cell).split()).replace("|", r"\|") for cell in row]
            for row in self.rows
        ]
        lines = [list(map(printable, self.columns)), ["---"] * len(self.columns), *rows]
        return "\n".join([f"{self.title}\n", *(f"| {' | '.join(line)} |" for line in lines), ""])

    def html(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(row("td", cells) for cells in self.rows)
        return f"<h2>{escape(self.title)}</h2><table>{row('th', self.columns)}{body}</table>"


@dataclass
class Gallery:
    """Keeps the worst few of the pictures that it is offered."""

    title: str
    size: int
    _worst: list[tuple[float, str, bytes]] = field(default_factory=list)

    def wants(self, badness: float) -> bool:
        return len(self._worst) < self.size or (self.size > 0 and badness > self._worst[0][0])

    def add(self, badness: float, caption: str, rgb: np.ndarray) -> None:
        scale = PICTURE_HEIGHT / len(rgb)
        small = cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        heapq.heappush(self._worst, (badness, caption, encode_jpeg(small)))
        if len(self._worst) > self.size:
            heapq.heappop(self._worst)

    def html(self) -> str:
        figures = [
            f'<figure><img alt="" src="data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}">'
            f"<figcaption>{escape(caption)}</figcaption></figure>"
            for _, caption, jpeg in sorted(self._worst, reverse=True)
        ]
        return f"<h2>{escape(self.title)}</h2>{''.join(figures)}" if figures else ""


def share(right: Sequence[bool]) -> str:
    """A cell that gives the counts too, and is empty where there is nothing to count."""
    return f"{sum(right)} of {len(right)}, {sum(right) / len(right):.1%}" if right else ""


def write_report(path: Path, title: str, parts: list[Table | Gallery]) -> None:
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{STYLE}</style>'
    body = "\n".join([f"<h1>{escape(title)}</h1>", *(part.html() for part in parts)])
    with written_whole(path) as scratch:
        page = f'<!doctype html><html lang="en"><head>{head}</head><body>{body}</body></html>\n'
        scratch.write_text(page, "utf-8", "replace")
