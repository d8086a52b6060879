"""What an analysis returns. Each value is computed when it is first asked for."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from xlkappa.api.options import as_path, flag, known_language
from xlkappa.api.provenance import file_names
from xlkappa.errors import InputError
from xlkappa.i18n import Message, user_language
from xlkappa.model.analysis import Analysis, Settings
from xlkappa.study import Study

if TYPE_CHECKING:
    from xlkappa.workbook.book import Book

StrPath = str | os.PathLike[str]


def plain(value: Any) -> Any:
    """Built-in types, with None for undefined."""
    value = np.asarray(value).tolist()
    if isinstance(value, list):
        return list(map(plain, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def result_value(analysis: Analysis, engine: Any, categories: Sequence[str], key: str) -> Any:
    value = plain(getattr(engine, key))
    return dict(zip(categories, value, strict=True)) if key in analysis.maps and value is not None else value


class Result:
    """Has each of the analysis's keys as an attribute."""

    def __init__(
        self, analysis: Analysis, study: Study, settings: Settings, options: Mapping[str, Any], paths: Sequence[Path]
    ) -> None:
        self.analysis, self.study, self.settings, self.options, self._paths = analysis, study, settings, options, paths
        self.engine = analysis.engine(study, settings)

    def __getattr__(self, key: str) -> Any:
        if "analysis" not in vars(self) or key not in self.analysis.keys:
            raise AttributeError(f"this result has no {key!r}")
        return result_value(self.analysis, self.engine, self.study.categories, key)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.analysis.keys]

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.analysis.keys}

    @property
    def files(self) -> list[str]:
        """The names of the source files, without their folders."""
        return file_names(self.study.sources, self._paths)

    def book(self, lang: str | None = None, spare_rows: int | None = None) -> "Book":
        from xlkappa.api.building import study_book

        return study_book(self, known_language(lang or user_language()), spare_rows)

    def save(
        self,
        path: StrPath,
        lang: str | None = None,
        *,
        force: bool = False,
        spare_rows: int | None = None,
        pseudonymise: bool = False,
        key: StrPath | None = None,
        progress: Callable[[float], None] = lambda _: None,
    ) -> "Book":
        """Write the workbook, whole or not at all. An existing file is replaced only with `force`; an input, never.

        `pseudonymise` puts codes in place of the names, and writes their `key`: by default `<path>-key.xlsx`.
        """
        from xlkappa.api.building import study_book
        from xlkappa.api.privacy import Pseudonyms
        from xlkappa.workbook.saving import is_one_of, require_writable, workbook_path
        from xlkappa.workbook.writer import write

        path, lang = workbook_path(as_path("path", path)), known_language(lang or user_language())
        if is_one_of(path, self._paths):
            raise InputError(Message("api", "is_input", file=path))
        require_writable(path, flag("force", force))
        codes = None
        if flag("pseudonymise", pseudonymise):
            codes = Pseudonyms(self.study, self.files, self.options, self.analysis.measures_agreement)
        elif key is not None:
            raise InputError(Message("api", "key.unwanted"))
        book = study_book(self, lang, spare_rows, codes)
        with codes.key_written(path, key, lang) if codes else nullcontext():
            write(book, path, progress)
        return book

    def conclusion(self, lang: str | None = None) -> str:
        """The Summary's conclusion, what was analysed, and the cautions."""
        return conclusion_of(self.book(lang, 0))

    def __repr__(self) -> str:
        return f"{self.analysis.name}({', '.join(f'{key}={value!r}' for key, value in self.to_dict().items())})"

    def _repr_html_(self) -> str:
        try:
            words = self.conclusion()
        except InputError as refusal:  # the results stand, even where no workbook can be built
            words = str(refusal)
        first, *rest = map(escape, words.split("\n"))
        rows = (f"<tr><th>{key}</th><td>{escape(_short(value))}</td></tr>" for key, value in self.to_dict().items())
        page = f"<p><strong>{first}</strong></p><p>{'<br>'.join(rest)}</p><table>{''.join(rows)}</table>"
        # Otherwise a notebook would typeset the label $5-$10 as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{page}</div>'


def conclusion_of(book: "Book") -> str:
    return "\n".join(filter(None, map(book.values.single, ("verdict", "scope", "caution_lines"))))


def _short(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_short(item)}" for name, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_short, value))
    return "—" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)
