"""A path or standard input to a document. The content decides the format, whatever the extension says."""

import hashlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from xlkappa import limits
from xlkappa.errors import InputError
from xlkappa.reading.document import Document
from xlkappa.reading.grid import column_letter
from xlkappa.reading.messages import refusal
from xlkappa.reading.options import Request
from xlkappa.reading.sources.delimited import read_text
from xlkappa.reading.sources.guard import buffered, check_bytes, check_unpacked_size, opened
from xlkappa.reading.text import clean
from xlkappa.study import Source

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_RANGE = re.compile(r"([A-Z]{0,3})(\d{0,7}):([A-Z]{0,3})(\d{0,7})")


def load_file(path: Path, request: Request, check_start: Callable[[Document], None] = lambda _: None) -> Document:
    """`check_start` sees the first rows of a large file, so that a refusal need not wait for the rest."""
    from_pipe = str(path) == "-"
    file = "stdin" if from_pipe else clean(path.name)
    with buffered(sys.stdin.buffer, file) if from_pipe else opened(path) as stream:
        digest = hashlib.sha256()
        while chunk := stream.read(limits.MEGABYTE):
            digest.update(chunk)
        for parsed in _parsed(stream, file, request):
            document = _within(parsed, request.options.range)
            if document.unread_rows:
                check_start(document)
    return replace(document, source=Source(file, digest.hexdigest()))


def _parsed(stream: BinaryIO, file: str, request: Request) -> Iterator[Document]:
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    signature = stream.read(4)
    stream.seek(0)
    if not size:
        raise refusal("file.empty", file=file)
    if signature in (_ZIP, _COMPOUND_FILE):
        if file.lower().endswith((".csv", ".tsv", ".txt")):
            raise refusal("file.not_text", file=file)
        return _workbook(stream, signature, file, request)
    if file.lower().endswith(_WORKBOOK_SUFFIXES):
        raise refusal("file.not_a_workbook", file=file)
    if request.options.sheet is not None:
        raise refusal("sheet.none", file=file)
    check_bytes(size, limits.MAX_TEXT_BYTES, "limit.file", file)
    return read_text(stream.read(), file, request)


def _workbook(stream: BinaryIO, signature: bytes, file: str, request: Request) -> Iterator[Document]:
    """The readers are imported only now: a CSV file should not wait for them."""
    try:
        if signature == _COMPOUND_FILE:
            from xlkappa.reading.sources.xls import read_xls

            yield from read_xls(stream, file, request)
        else:
            from zipfile import ZipFile

            from xlkappa.reading.sources.ods import OdsBook
            from xlkappa.reading.sources.xlsx import XlsxBook

            book = XlsxBook if "_rels/.rels" in check_unpacked_size(stream, file) else OdsBook
            yield from book(ZipFile(stream), file, request).documents()
    except (InputError, GeneratorExit, KeyboardInterrupt, MemoryError, SystemExit):
        raise
    except BaseException as error:  # a broken part raises whatever its parser trips on, even a panic of calamine's Rust
        raise refusal("file.damaged", file=file) from error


def _within(document: Document, area: str | None) -> Document:
    if not area:
        return document
    grid = document.grid
    corners = _RANGE.fullmatch(area.upper().replace("$", "").strip())
    if not corners or not any(corners.groups()):
        raise refusal("option.range", value=area)
    left, top, right, bottom = corners.groups()
    rows = (grid.rows >= int(top or 0)) & (grid.rows <= (int(bottom) if bottom else np.inf))
    letters = map(column_letter, grid.columns.tolist())
    first, last = (len(left), left), (len(right) or 4, right)
    columns = np.array([first <= (len(letter), letter) <= last for letter in letters], bool)
    return replace(document, grid=grid.take(rows, columns).without_empty_lines())
