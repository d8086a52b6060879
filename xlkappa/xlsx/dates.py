"""A date is stored as a number, which only its cell's format tells from any other (ECMA-376, 18.8.30 and 18.17.4)."""

import datetime
import re

from xlkappa.xlsx.archive import Archive, is_set

# The formats that a file need not spell out. All but the first two ranges are those of Asian languages.
_BUILT_IN = {*range(14, 23), *range(45, 48), *range(27, 37), *range(50, 59), *range(71, 82)}
# Quoted text, escapes, padding, fill, colours, conditions and locales; but not the [h] of a duration.
_NOT_A_FIELD = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]')
_LAST_DAY = 2_950_000  # near the year 9999; past it, a spreadsheet shows ####


class Dates:
    def __init__(self, archive: Archive) -> None:
        self.styles: set[int] = set()
        for sheet in map(archive.xml, archive.linked(archive.main, "styles")):
            codes = {item.get("numFmtId"): item.get("formatCode", "") for item in sheet.iterfind("{*}numFmts/*")}
            for style, item in enumerate(sheet.iterfind("{*}cellXfs/*")):
                number = item.get("numFmtId", "0")
                if _shows_a_date(codes[number]) if number in codes else int(number) in _BUILT_IN:
                    self.styles.add(style)
        from_1904 = any(is_set(item, "date1904") for item in archive.workbook.iterfind("{*}workbookPr"))
        self._epoch = datetime.datetime(1904, 1, 1) if from_1904 else datetime.datetime(1899, 12, 30)

    def shown(self, days: float) -> datetime.datetime | datetime.time | str:
        if not 0 <= days < _LAST_DAY:
            return "####"
        moment = self._epoch + datetime.timedelta(seconds=round(days * 86_400))
        return moment.time() if days < 1 else moment


def _shows_a_date(code: str) -> bool:
    return bool(re.search("[dmyhs]", _NOT_A_FIELD.sub("", code.lower()).partition(";")[0]))
