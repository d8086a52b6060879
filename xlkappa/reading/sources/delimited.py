"""Text to a grid. csv.Sniffer would split `7,5;6,5` at the commas, so the separator is chosen here."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from itertools import islice

from xlkappa import limits
from xlkappa.errors import InputError
from xlkappa.reading.document import Document
from xlkappa.reading.grid import Origin
from xlkappa.reading.messages import check_count, refusal, say
from xlkappa.reading.numerals import as_number
from xlkappa.reading.options import Request
from xlkappa.reading.sources.rows import documents_of

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table)|\{\\rtf|\[\s*[\[{]|\{\s*\")", re.IGNORECASE)
_MARKDOWN = re.compile(r"^(```.*|[|: ]*-{3,}[|: ]*\|[-|: ]*)$", re.MULTILINE)  # a code fence or a table's rule
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE = 200  # lines
_SAMPLE_BYTES = 200_000


def read_text(content: bytes, file: str, request: Request) -> Iterator[Document]:
    text = _decoded(content, file).replace("\r\n", "\n").replace("\r", "\n")
    if _MARKUP.match(text):
        raise refusal("file.unknown_format", file=file)
    if "```" in text or "---" in text:
        text = _MARKDOWN.sub("", text)
    if _has_commas_both_ways(text):
        text = text.replace(", ", ";")
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared else _separator(text)
    if separator == " " and request.is_list:
        separator = "\t"
    typed = separator == " " or f"{separator} " in text[:_SAMPLE_BYTES].lstrip().partition("\n")[0]
    origin = Origin("text", file, semicolons=separator == ";", typed=typed)
    text = _tidied(separator * _lacks_corner(text, separator) + text, separator)
    _check_size(text, separator, origin)
    split = _split(text, separator, origin)
    rows = _aligned(dict(split), origin).items() if separator == " " else split
    numbered = ((number, range(1, len(row) + 1), row) for number, row in rows)
    return documents_of(origin, numbered, lambda _: _filled_rows(text, separator, origin))


def _decoded(content: bytes, file: str) -> str:
    import chardet

    found = chardet.detect(content, max_bytes=len(content), include_encodings=_ENCODINGS)
    try:
        return content.decode(found["encoding"] or "no text encoding")
    except (LookupError, UnicodeDecodeError):
        raise refusal("file.encoding", file=file) from None


def _lacks_corner(text: str, separator: str) -> bool:
    """R's write.table puts no heading above its quoted row names."""
    lines = text[:_SAMPLE_BYTES].split("\n")[:3]
    if separator == " " or len(lines) < 3 or not all(line.startswith('"') for line in lines):
        return False
    header, *rows = (_QUOTED.sub("", line) for line in lines)
    return not header.strip(separator) and all(row.count(separator) == len(header) + 1 for row in rows)


def _tidied(text: str, separator: str) -> str:
    if separator == " ":
        return re.sub("  +", " ", text.replace("\t", " ")).replace("\n ", "\n").replace(" \n", "\n").strip(" ")
    mark = re.escape(separator)
    if separator * 2 + "\n" in text:  # one stray cell makes a spreadsheet pad every line as far as its column
        text = re.sub(f"(?m){mark}(?<!{mark}{mark}){mark}*+$", "", text)
    return re.sub(f'" +(?=[{mark}\n])', '"', text) if '" ' in text else text


def _check_size(text: str, separator: str, origin: Origin) -> None:
    ends = text.count("\n")
    check_count(ends // 3, limits.MAX_ROWS, "limit.rows", origin.name)  # whatever the share of empty lines
    lines = len(re.findall("\n(?=.)", text)) if ends > _SAMPLE else ends
    check_count(lines, limits.MAX_ROWS, "limit.rows", origin.name)
    check_count(lines + text.count(separator), limits.MAX_CELLS_READ, "limit.cells", origin.name)


def _filled_rows(text: str, separator: str, origin: Origin) -> int:
    """As far as any fault, which is refused when reading gets there."""
    filled = 0
    with suppress(InputError):
        for _, row in _split(text, separator, origin):
            filled += any(row)
    return filled


def _split(text: str, separator: str, origin: Origin) -> Iterator[tuple[int, list[str]]]:
    lines = TextIOWrapper(BytesIO(text.encode()), "utf-8", newline="")  # StringIO takes four bytes for each character
    # Strict, or a quote left open would swallow the rest of the file into one cell.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if row:
                yield number, row
    except csv.Error:
        raise refusal("text.quote", place=say("place.row", source=origin.name, name=number + 1)) from None


def _separator(text: str) -> str:
    filled = filter(str.strip, text[:_SAMPLE_BYTES].split("\n"))
    lines = [_QUOTED.sub("x", line) for line in islice(filled, _SAMPLE)]
    by_commas = _regular(line.count(",") for line in lines)
    # These seldom occur inside a value, so they win unless commas explain more lines.
    split = {separator: sum(separator in line for line in lines) for separator in ";\t|"}
    best = max(split, key=split.__getitem__)
    by_spaces = _regular(len(line.split()) - 1 for line in lines)
    if split[best] >= max(by_commas, by_spaces / 2, 1):
        return best
    return " " if _spaced(lines) else ","


def _has_commas_both_ways(text: str) -> bool:
    """As in `7,5, 6, 4,25`, where only a comma before a space is a separator."""
    start = text[:_SAMPLE_BYTES]
    if not re.search(r"\d,\d", start) or re.search('[;\t"]', start):
        return False
    lines = [line for line in start.split("\n") if line.strip()][:_SAMPLE]
    separators = {line.count(", ") for line in lines if re.search(r"\d,", line)}
    return len(separators) == 1 and min(separators) > 1


def _regular(separators: Iterable[int]) -> int:
    """How many lines have the most usual number of separators."""
    return max(Counter(filter(None, separators)).values(), default=0)


def _spaced(lines: list[str]) -> bool:
    """Whether spaces separate the values, so that any comma is decimal or belongs to a title."""
    words = [line.split() for line in lines]
    plain = sum(len(line) > 1 and all("," not in word or _is_number(word) for word in line) for line in words)
    joined = any(re.search(r"[^\d\s],\S|\S,[^\d\s]", line) for line in lines)
    return 2 * plain > len(lines) and not joined


def _is_number(word: str) -> bool:
    return not math.isnan(as_number(word))


def _aligned(rows: dict[int, list[str]], origin: Origin) -> dict[int, list[str]]:
    """Spaces cannot show which value is missing, so a line of another length is a title, a note or a fault."""
    lengths = Counter(map(len, rows.values()))
    width = max(lengths, key=lengths.__getitem__, default=0)
    regular = [number for number, row in rows.items() if len(row) == width]
    values = {word for number in regular[:_SAMPLE] for word in rows[number]}
    numbered = [rows[number][0] for number in regular[:3]] in (["0", "1", "2"], ["1", "2", "3"])
    for number, row in rows.items():
        if numbered and number == regular[0] - 1 and len(row) == width - 1 and not any(map(_is_number, row)):
            row.insert(0, "")  # R and pandas print no heading above their row numbers
        if len(row) != width:
            like_values = sum(word in values or _is_number(word) for word in row)
            if regular[0] < number < regular[-1] or 2 * like_values > len(row):
                place = say("place.row", source=origin.name, name=number)
                raise refusal("text.ragged", place=place, found=len(row), usual=width)
            rows[number] = [" ".join(row)]
    return rows
