"""What the user says about the data, and the state of one reading."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from xlkappa.i18n import Message
from xlkappa.reading.messages import listed, refusal, say
from xlkappa.reading.text import fold, spelled
from xlkappa.study import Wanted

LAYOUTS = ("ratings", "counts", "long", "table")
DECIMAL_MARKS = ("point", "comma")
_MISSING = ("NA", "N/A", "#N/A", "#N/D", "NaN", "<NA>", ".", "#NULL!", "(blank)", "(empty)", "(vide)")


@dataclass(frozen=True)
class ReadOptions:
    layout: str | None = None  # one of LAYOUTS; "ratings" means wide, whatever the values are
    transpose: bool = False
    categories: Sequence[object] = ()
    sheet: str | None = None
    range: str | None = None  # B4:E40, B:E or 4:40
    id: object = None  # a heading or a column letter, like each of `columns`
    no_id: bool = False
    columns: Sequence[object] = ()
    header: bool | None = None  # None: tell from the cells
    missing: Sequence[object] = ()
    decimal: str | None = None  # one of DECIMAL_MARKS; settles 1,234


@dataclass(frozen=True)
class Request:
    wanted: Wanted
    options: ReadOptions
    is_one_rater: bool = False  # the table is one of several, to be joined on its ids
    is_list: bool = False  # only a column of ids is wanted, and they may hold spaces
    notes: list[Message] = field(default_factory=list)

    def __post_init__(self) -> None:
        options = self.options
        for name, choices in (("layout", self.layouts), ("decimal", DECIMAL_MARKS)):
            if getattr(options, name) not in (None, *choices):
                raise refusal("option.choice", option=name, value=getattr(options, name), choices=listed(choices))
        for name in ("categories", "columns", "missing"):
            if isinstance(getattr(options, name), str):
                raise refusal("option.not_a_list", option=name)
        if options.no_id and options.id is not None:
            raise refusal("option.id_and_no_id")
        if both := {fold(spelled(marker)) for marker in options.missing} & set(map(fold, self.categories)):
            raise refusal("option.missing_category", values=listed(sorted(both)))

    @property
    def layouts(self) -> list[str]:
        """The layouts that the analysis can use."""
        usable = {"counts": self.wanted.counts, "table": self.wanted.cross_table}
        return [layout for layout in LAYOUTS if usable.get(layout, True)]

    @cached_property
    def categories(self) -> tuple[str, ...]:
        return tuple(map(spelled, self.options.categories))

    def markers(self, categories: Sequence[str] = ()) -> list[str]:
        """What stands for a missing value. The usual markers give way to a category of the same name."""
        declared = set(map(fold, (*self.categories, *categories)))
        return [*(marker for marker in _MISSING if fold(marker) not in declared), *map(spelled, self.options.missing)]

    def note(self, key: str, /, **fields: object) -> None:
        self.notes.append(say(key, **fields))
