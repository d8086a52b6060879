"""A verification in words: for the terminal, as JSON, and as a page to file."""

from datetime import datetime
from html import escape
from pathlib import Path
from typing import Any

from xlkappa.errors import InputError
from xlkappa.i18n import Message
from xlkappa.reading.text import clean
from xlkappa.verify.audit import Verification
from xlkappa.verify.findings import Finding, say
from xlkappa.version import VERSION
from xlkappa.workbook.saving import is_one_of, replacing, require_writable

_LISTED_ON_A_TERMINAL, _LISTED_ON_A_PAGE = 30, 5
_LONGEST_LINE_ON_A_PAGE = 330
_STYLE = (
    "@page{size:A4;margin:15mm}body{font:9.5pt/1.3 Calibri,Carlito,sans-serif;color:#1F2933;max-width:180mm;"
    "margin:auto}h1{font-size:16pt}h1,h2{color:#1F4E79}h2{font-size:11pt;margin:9pt 0 2pt}"
    "p{margin:2pt 0;overflow-wrap:anywhere}h1+p{font-size:12pt;font-weight:bold;background:#E8F0F8;padding:6pt}"
)

Section = tuple[str, list[str]]  # a heading and its lines


def as_json(done: Verification, lang: str) -> dict[str, Any]:
    return {
        "ok": done.ok,
        "verdict": _verdict(done).text(lang),
        "analysis": done.identity and done.identity.analysis.name,
        "sha256": done.sha256,
        "engine": done.engine,
        "formulas": done.formulas,
        "layout_checked": done.layout_checked,
        "data_changed": done.data_changed,
        "results": done.results,
        "findings": [
            {"sheet": one.sheet, "cell": one.cell, "kind": one.kind, "message": one.message.text(lang)}
            for one in done.findings.listed()
        ],
        "findings_total": done.findings.total,
        "notes": _notes(done, lang),
    }


def as_text(done: Verification, lang: str) -> str:
    parts = [
        [_verdict(done).text(lang), *_finding_lines(done, lang, _LISTED_ON_A_TERMINAL)],
        [*(message.text(lang) for message in _scope(done)), *_notes(done, lang)],
        [say("report.results").text(lang), *_result_lines(done), _figures(done)] if done.conclusion else [],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def require_report_path(path: Path, force: bool, inputs: list[Path]) -> None:
    if path.suffix.lower() not in (".html", ".htm", ".txt", ".md", ""):
        raise InputError(say("refused.report_kind", file=path))
    require_writable(path, force)
    if is_one_of(path, inputs):
        raise InputError(say("refused.report_is_input", file=path))


def write_report(done: Verification, path: Path, lang: str) -> None:
    """A web page that prints on one sheet if the name ends in .html, and otherwise plain text."""
    sections = _sections(done, lang)
    if path.suffix.lower() in (".html", ".htm"):
        body = "".join(
            f"<h{2 if place else 1}>{escape(title)}</h{2 if place else 1}>\n"
            + "".join(f"<p>{escape(line)}</p>\n" for line in lines)
            for place, (title, lines) in enumerate(sections)
        )
        head = f'<meta charset="utf-8"><title>{escape(sections[0][0])}</title><style>{_STYLE}</style>'
        text = f'<!doctype html>\n<html lang="{lang}">{head}\n{body}</html>\n'
    else:
        text = "\n".join("\n".join([title, "-" * len(title), *lines, ""]) for title, lines in sections)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def _sections(done: Verification, lang: str) -> list[Section]:
    def said(key: str, **fields: object) -> str:
        return say(f"report.{key}", **fields).text(lang)

    def cut(lines: list[str]) -> list[str]:
        return [line[:_LONGEST_LINE_ON_A_PAGE] + "…" * (len(line) > _LONGEST_LINE_ON_A_PAGE) for line in lines]

    files = [said("workbook", file=clean(done.file), sha256=done.sha256)]
    files += [said("source", file=source.name, sha256=source.sha256) for source in done.sources]
    if done.book:
        title, protocol = (clean(str(done.book.values.single(key))) for key in ("study_title", "protocol"))
        files += [said("study", title=title or "—", protocol=protocol or "—")] * bool(title or protocol)
    files.append(said("made", version=VERSION, date=f"{datetime.now().astimezone():%Y-%m-%d %H:%M %z}"))
    sections = [
        (said("title"), [_verdict(done).text(lang), *cut(files)]),
        (said("findings"), cut(_finding_lines(done, lang, _LISTED_ON_A_PAGE))),
        (said("checked"), [*(message.text(lang) for message in _scope(done)), *cut(_notes(done, lang))]),
        (said("results_heading"), [*_result_lines(done)[:2], _figures(done)] if done.conclusion else []),
        (said("limits_heading"), [said("limits")]),
        (said("signature_heading"), [said("signature")]),
    ]
    return [(title, lines) for title, lines in sections if lines]


def _figures(done: Verification) -> str:
    """With the exact p, which the workbook and its sentences may no longer hold."""
    return "; ".join(f"{key} {value:.6g}" for key, value in done.results.items() if isinstance(value, int | float))


def _verdict(done: Verification) -> Message:
    if not done.ok:
        return say("verdict.failed", file=clean(done.file), count=done.findings.total)
    key = "verdict.verified" if done.layout_checked else "verdict.older"
    verdict = say(key if done.conclusion or not done.layout_checked else "verdict.blank", file=clean(done.file))
    return say("verdict.selection", verdict=verdict, options=done.selection) if done.selection else verdict


def _scope(done: Verification) -> list[Message]:
    if not (done.engine and done.identity):
        return [say("scope.stopped")]
    engine = say("engine.builtin") if done.engine == "builtin" else "LibreOffice"
    scope = "scope.cells" if done.layout_checked else "scope.results"
    said = [say(scope, count=done.formulas, engine=engine, version=done.identity.format_version)]
    if done.sources:
        differs = any(finding.kind.startswith("source_") for finding in done.findings.listed())
        names = ", ".join(source.name for source in done.sources)
        said.append(say("scope.source_differs" if differs else "scope.source_same", files=names))
    elif done.identity.frame.has_data:
        said.append(say("scope.changed" if done.data_changed else "scope.unchanged"))
    elif done.data_changed:
        said.append(say("scope.typed"))
    return said


def _notes(done: Verification, lang: str) -> list[str]:
    return list(dict.fromkeys(note.text(lang) for note in done.findings.notes))


def _finding_lines(done: Verification, lang: str, most: int) -> list[str]:
    def line(finding: Finding) -> str:
        place = f"{finding.sheet}!{finding.cell}" if finding.sheet else say("report.whole_file")
        return say("report.finding", place=place, message=finding.message).text(lang)

    listed = done.findings.listed()[:most]
    rest = done.findings.total - len(listed)
    return [*map(line, listed), *[say("report.more", count=rest).text(lang)] * bool(rest)]


def _result_lines(done: Verification) -> list[str]:
    """Sentences quote labels, which are a stranger's text."""
    return list(map(clean, done.conclusion.split("\n")))
