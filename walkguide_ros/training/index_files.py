"""A set's index.csv, which people edit in spreadsheets."""

import csv
import re
from pathlib import Path

from walkguide_ros.errors import WalkguideError

INDEX = "index.csv"
NAMES = ("image", "group")
FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet runs a cell that begins so, unless an apostrophe comes first."""
MARK = "'"


def read_rows(path: Path) -> list[dict[str, str]]:
    """Those that name a picture, by column."""
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        lines = file.readlines()
    for start, line in enumerate(lines):  # a title may stand above the header
        delimiter = max(",;\t", key=line.count)  # spreadsheets differ by country
        columns = [name.strip(' "\r\n').lower() for name in line.split(delimiter)]
        if set(NAMES) <= set(columns):
            reader = csv.DictReader(lines[start + 1 :], columns, restval="", delimiter=delimiter)
            break
    else:
        raise WalkguideError(f"{path}: the header must be image,group, in UTF-8")
    try:
        rows = [{column: _value(column, row[column]) for column in columns} for row in reader]
    except csv.Error as error:
        raise WalkguideError(f"cannot read {path}: {error}") from None
    return [row for row in rows if row["image"]]


def write_rows(path: Path, columns: list[str], rows: list[list[str]]) -> None:
    marked = [
        [
            MARK + cell if column in NAMES and FORMULA.match(cell) else cell
            for column, cell in zip(columns, row, strict=True)
        ]
        for row in rows
    ]
    with path.open("w", encoding="utf-8", errors="surrogateescape", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([columns, *marked])


def _value(column: str, cell: str) -> str:
    cell = cell.strip()
    if column not in NAMES:  # no height or angle reaches a thousand, so a comma is a decimal one
        return cell.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    return cell.removeprefix(MARK) if FORMULA.match(cell) else cell
