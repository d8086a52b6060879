"""The Python function of an analysis: reads the data, and refuses what the analysis cannot use."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from xlkappa import limits
from xlkappa.api.options import SAVING_OPTIONS, reading_part
from xlkappa.api.result import Result
from xlkappa.errors import InputError
from xlkappa.i18n import Message, catalogue
from xlkappa.model.analysis import Analysis, Settings
from xlkappa.reading import ReadOptions, read
from xlkappa.study import Forecast, Study


class Analyser:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.__doc__ = catalogue(analysis.catalogues[0], "en")["help"]

    def __call__(self, data: object, **options: Any) -> Result:
        """`data` is a path, several paths, rows, an array or a data frame. The options are the command's."""
        return self.result(data, options)

    def result(
        self, data: object, options: Mapping[str, Any], check_forecast: Callable[[Forecast], None] = lambda _: None
    ) -> Result:
        analysis = self.analysis
        options = {name: value for name, value in options.items() if value is not None}
        reading = reading_part(options)
        settings = chosen_settings(analysis, {name: options[name] for name in options if name not in reading})
        study = _without_empty_columns(read(data, analysis.wanted(settings), ReadOptions(**reading), check_forecast))
        _admit(analysis, settings, study)
        return Result(analysis, study, settings, reading, _paths_in(data))


def chosen_settings(analysis: Analysis, options: Mapping[str, Any]) -> Settings:
    known = ["alpha", *(setting.key for setting in analysis.settings)]
    if unknown := options.keys() - known:
        hint = "; give it to save()" * (min(unknown) in SAVING_OPTIONS)
        raise TypeError(f"{analysis.name} has no option {min(unknown)!r}{hint}")
    settings = {**analysis.defaults, **options}
    alpha = settings.pop("alpha", settings["significance"])
    if not (isinstance(alpha, Real) and limits.MIN_SIGNIFICANCE <= float(alpha) < 1):
        raise InputError(Message("api", "alpha", value=repr(alpha) if isinstance(alpha, str) else alpha))
    for setting in analysis.settings:
        if not isinstance(settings[setting.key], str) or settings[setting.key] not in setting.choices:
            choices = ", ".join(setting.choices)
            raise InputError(Message("api", "choice", option=setting.key, value=settings[setting.key], choices=choices))
    return settings | {"significance": float(alpha)}


def _paths_in(data: object) -> list[Path]:
    """Absolute, as the current folder may change before the result is saved."""
    items = data if isinstance(data, list | tuple) else [data]
    return [Path(item).absolute() for item in items if isinstance(item, str | os.PathLike)]


def _without_empty_columns(study: Study) -> Study:
    if study.kind == "counts" or not np.isnan(study.values[:1]).any():
        return study
    filled: Any = ~np.isnan(study.values).all(axis=0)
    columns = tuple(name for name, kept in zip(study.columns, filled, strict=True) if kept)
    return replace(study, values=study.values[:, filled], columns=columns)


def _admit(analysis: Analysis, settings: Settings, study: Study) -> None:
    """The refusals that need no workbook, in the words of the live checks."""

    def refuse(check: str) -> InputError:
        key = f"say.check.{check}"
        part = next(part for part in (*analysis.catalogues, "parts") if key in catalogue(part, "en"))
        return InputError(Message("api", "refused", reason=Message(part, key), read=study.notes[0]))

    values, columns = study.values, len(study.columns)
    if study.kind != "counts" and columns < analysis.least_columns:
        raise refuse("few_columns")
    if analysis.most_columns and columns > analysis.most_columns:
        raise refuse("many_columns")
    if study.kind != "ratings" and max(np.fmax.reduce(values, None), -np.fmin.reduce(values, None)) > limits.MAX_VALUE:
        raise refuse("too_large")
    least_size = columns if analysis.keeps == "complete" else 1 if analysis.wanted(settings).groups else 2
    # The first rows nearly always settle it.
    for rows in (values[:1000], values):
        sizes = np.nansum(rows, axis=1) if study.kind == "counts" else np.sum(~np.isnan(rows), axis=1)
        if np.count_nonzero(sizes >= least_size) >= analysis.least_subjects:
            return
    raise refuse("few_subjects")
