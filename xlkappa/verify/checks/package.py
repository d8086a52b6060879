"""The file as a whole: its sheets, its macros and links, and how it asks to be calculated."""

import posixpath

from xlkappa.verify.file.document import Document
from xlkappa.verify.findings import Findings, shown
from xlkappa.xlsx.archive import MAIN, Link

# Kinds of relationship, in lower case.
_MACROS = ("vbaproject", "xlmacrosheet", "xlintlmacrosheet", "control", "ctrlprop", "oleobject", "webextension")
_OUTSIDE = ("connections", "querytable")


def check_package(document: Document, findings: Findings) -> None:
    archive = document.archive
    with document.parsing():
        links = [link for part in archive.parts.namelist() for link in _links_in(document, part)]
    macros = {link.target for link in links if link.kind.lower() in _MACROS}
    for part in sorted(macros | {part for part in archive.parts.namelist() if "vbaproject" in part.lower()}):
        findings.add("macro", part=shown(part))
    outside = {link.target for link in links if link.is_external or link.kind.lower() in _OUTSIDE}
    # A DDE link has a part of its own, and no target outside.
    for target in sorted(outside or {link.target for link in links if link.kind == "externalLink"}):
        findings.add("link", target=shown(target))
    for calculation in archive.workbook.iter(f"{MAIN}calcPr"):
        if calculation.get("fullPrecision") in ("0", "false"):
            findings.add("precision")
        if calculation.get("calcMode") == "manual":
            findings.note("manual")


def _links_in(document: Document, part: str) -> list[Link]:
    folder, name = posixpath.split(part)
    owner = posixpath.join(posixpath.dirname(folder), name.removesuffix(".rels"))
    return list(document.archive.links(owner).values()) if name.endswith(".rels") else []


def check_sheets(document: Document, expected: list[str], findings: Findings) -> bool:
    """Returns whether they are all there."""
    missing = [name for name in expected if name not in document.archive.tabs]
    for name in missing:
        findings.add("missing_sheet", name)
    for name in document.archive.tabs:
        if name not in expected:
            findings.add("added_sheet", name)
    return not missing
