"""Who gets which file, with the subjects in which order."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from xlkappa import limits
from xlkappa.errors import InputError
from xlkappa.forms.sheets import Form, write_form
from xlkappa.i18n import Message
from xlkappa.reading import SubjectList, check_declared
from xlkappa.reading.text import fold, spelled
from xlkappa.workbook.saving import is_one_of, require_writable

_LONGEST_NAME = 50  # characters, so that a file's name stays within what any system allows


def issue_forms(
    subjects: SubjectList,
    raters: Sequence[str],
    categories: Sequence[str],
    folder: Path,
    lang: str,
    *,
    seed: int = 1,
    force: bool = False,
) -> list[Path]:
    """Everything is checked before the first file is written."""
    raters, categories = tuple(map(spelled, raters)), tuple(map(spelled, categories))
    check_declared(categories)
    if len(categories) < 2:
        raise InputError(Message("forms", "refusal.few_categories"))
    if len(subjects.ids) > limits.MAX_FORM_SUBJECTS or len(subjects.ids) * len(raters) > limits.MAX_FORM_RATINGS:
        most = {"most": limits.MAX_FORM_SUBJECTS, "ratings": limits.MAX_FORM_RATINGS}
        raise InputError(Message("forms", "refusal.too_many", **most))
    paths = _paths(raters, folder, lang)
    _make_folder(folder)
    for path in paths:
        if is_one_of(path, [subjects.file]):
            raise InputError(Message("forms", "refusal.input", file=path))
        require_writable(path, force)
    # The file's own order could give the answers away, if it was sorted by diagnosis.
    issued = tuple(sorted(subjects.ids, key=_natural))
    for rater, path in zip(raters, paths, strict=True):
        write_form(Form(rater, subjects.heading, shuffled(issued, rater, seed), issued, categories, seed), path, lang)
    return paths


def shuffled(ids: Sequence[str], rater: str, seed: int) -> list[str]:
    """By a hash, so that the order is the same on every machine and does not depend on the other raters."""
    return sorted(ids, key=lambda subject: hashlib.sha256(f"{seed}\n{rater}\n{subject}".encode()).digest())


def _natural(subject: str) -> str:
    """P2 before P10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), fold(subject))


def _paths(raters: Sequence[str], folder: Path, lang: str) -> list[Path]:
    if not 0 < len(raters) <= limits.MAX_COLUMNS or not all(0 < len(rater) <= _LONGEST_NAME for rater in raters):
        raise InputError(Message("forms", "refusal.raters", most=limits.MAX_COLUMNS, length=_LONGEST_NAME))
    owners: dict[str, str] = {}
    for rater in raters:
        stem = "-".join([Message("forms", "file").text(lang), *re.findall(r"\w+", fold(rater))])
        if stem in owners:
            raise InputError(Message("forms", "refusal.same_name", first=owners[stem], second=rater))
        owners[stem] = rater
    return [folder / f"{stem}.xlsx" for stem in owners]


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(Message("forms", "refusal.folder", folder=folder, reason=error.strerror)) from error
