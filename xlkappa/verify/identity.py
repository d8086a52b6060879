"""What a workbook says that it is. Only this much is taken from it: the program supplies the rest."""

from itertools import count
from typing import Any, NamedTuple

from xlkappa import limits
from xlkappa.analyses import NAMES, analysis_named
from xlkappa.errors import InputError
from xlkappa.i18n import LANGUAGES
from xlkappa.model.analysis import Analysis
from xlkappa.model.axes import Frame
from xlkappa.verify.file.document import Document
from xlkappa.verify.findings import Findings, say, shown
from xlkappa.version import FORMAT_VERSION

_FIELDS = ("format", "analysis", "kind", "language", "rows", "columns", "categories")


class Identity(NamedTuple):
    analysis: Analysis
    frame: Frame
    lang: str
    format_version: int

    @property
    def is_older(self) -> bool:
        return self.format_version < FORMAT_VERSION


def identity_of(document: Document, findings: Findings) -> Identity | None:
    """None, with a finding, where the Record sheet no longer tells what to expect."""
    if sum(f"xlkappa_{field}" in document.archive.names for field in _FIELDS) <= len(_FIELDS) / 2:
        raise _not_an_analysis(document)
    said = {field: document.value_of(f"xlkappa_{field}") for field in _FIELDS}
    if isinstance(said["format"], float) and said["format"] in _span(FORMAT_VERSION + 1, 999):
        raise InputError(say("refused.newer", file=document.name, found=int(said["format"]), known=FORMAT_VERSION))
    analysis = analysis_named(said["analysis"]) if said["analysis"] in NAMES else None
    allowed: dict[str, Any] = {
        "format": _span(1, FORMAT_VERSION),
        "analysis": NAMES,
        "kind": _kinds(analysis) if analysis else [said["kind"]],
        "language": LANGUAGES,
        "rows": _sizes(document, 1, limits.MAX_ROWS + 1000, "row_number", "kept"),
        "columns": _sizes(document, 2, limits.MAX_COLUMNS, "column_filled", "suspect_cell"),
        "categories": _sizes(document, 2, limits.MAX_CATEGORIES, "category_number", "category_key"),
    }
    if said["kind"] == "numbers":
        allowed["categories"] = [0]
    wrong = [field for field in _FIELDS if said[field] not in allowed[field] or isinstance(said[field], bool)]
    if said["kind"] == "counts" and not wrong and said["columns"] != said["categories"]:
        wrong = ["columns"]
    for name in (f"xlkappa_{field}" for field in wrong):
        cell, value = document.archive.range_of(name), shown(document.value_of(name))
        findings.add("record", *((cell.sheet, cell.corner) if cell else ()), name=name, found=value)
    if wrong or not analysis:
        return None
    rows, columns, categories = (int(said[field]) for field in ("rows", "columns", "categories"))
    has_data = "inputs_unchanged" in document.archive.names or "result_built" in document.archive.names
    notes, sources = _numbered(document, "reading_note"), _numbered(document, "source_name", "source_hash")
    frame = Frame(said["kind"], rows, columns, categories, has_data, notes, sources)
    return Identity(analysis, frame, said["language"], int(said["format"]))


def _not_an_analysis(document: Document) -> InputError:
    with document.parsing():
        properties = b"".join(map(document.archive.parts.read, document.archive.linked("", "core-properties")))
    is_ours = b">xlkappa<" in properties or any(name.startswith("xlkappa_") for name in document.archive.names)
    return InputError(say("refused.not_an_analysis" if is_ours else "refused.not_ours", file=document.name))


def _span(first: int, last: int) -> range:
    return range(first, last + 1)


def _kinds(analysis: Analysis) -> list[str]:
    wanted = analysis.wanted(analysis.defaults)
    return ["either" if analysis.takes_either else wanted.kind, *["counts"] * wanted.counts]


def _sizes(document: Document, least: int, most: int, *names: str) -> list[int]:
    """A size that the Record gives must be the length of one of these steps."""
    lengths = (len(cells.rows) * len(cells.columns) for cells in map(document.archive.range_of, names) if cells)
    return [length for length in lengths if least <= length <= most]


def _numbered(document: Document, *stems: str) -> int:
    return next(n for n in count() if not any(f"{stem}_{n + 1}" in document.archive.names for stem in stems))
