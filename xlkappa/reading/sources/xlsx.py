""".xlsx and .xlsm workbooks. One sheet is streamed, and the others are left unread."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from zipfile import ZipFile

from xlkappa import limits
from xlkappa.reading.document import Document, Form, Merge
from xlkappa.reading.faults import UNCALCULATED
from xlkappa.reading.grid import Origin
from xlkappa.reading.messages import check_count, refusal
from xlkappa.reading.options import Request
from xlkappa.reading.sources.rows import Row, documents_of
from xlkappa.reading.sources.sheets import choose_sheet
from xlkappa.reading.text import spelled
from xlkappa.xlsx.archive import Archive, is_set
from xlkappa.xlsx.cells import SheetStream
from xlkappa.xlsx.dates import Dates
from xlkappa.xlsx.ranges import Range, corners
from xlkappa.xlsx.streaming import chunks_of


class XlsxBook:
    def __init__(self, parts: ZipFile, file: str, request: Request) -> None:
        self._archive, self._file, self._request = Archive(parts), file, request
        self._dates = Dates(self._archive)

    def documents(self) -> Iterator[Document]:
        archive = self._archive
        if self._request.options.sheet is None:
            if "xlkappa_rater" in archive.names:
                return self._form()
            if "xlkappa_kind" in archive.names:
                return self._ours()
        if not (visible := {tab.name: not tab.is_hidden for tab in archive.tabs.values()}):
            raise refusal("file.damaged", file=self._file)  # a document or a presentation
        return self._sheet(choose_sheet(visible, self._rows, self._file, self._request))

    def _ours(self) -> Iterator[Document]:
        """The whole data sheet is read, since `data` shrinks and grows as rows are edited."""
        data = self._range("data")
        above, before = data.corner
        counts = self._texts("xlkappa_kind") == ("counts",)
        layout, categories = ("counts", ()) if counts else ("ratings", self._texts("categories"))
        order_given = self._texts("xlkappa_analysis") == ("fleiss-weighted",)
        for sheet in self._sheet(data.sheet):
            document = replace(sheet, layout=layout, categories=categories, order_given=order_given)
            if before > 1 or self._request.options.range:
                yield document  # columns were inserted before the data, which must be found like any table
            else:
                header = bool((sheet.grid.rows <= above).any())
                yield replace(document, header=header, id_column=1 if before else None, all_values=True)

    def _form(self) -> Iterator[Document]:
        """The ids and the ratings from their headings down, wherever edits have moved the two columns."""
        heading = self._range("xlkappa_id_heading")
        ids, ratings = heading.columns.start + 1, self._range("xlkappa_rating_heading").columns.start + 1
        *_, sheet = self._sheet(heading.sheet)
        grid = sheet.grid
        grid = grid.take(grid.rows > heading.rows.start, (grid.columns == ids) | (grid.columns == ratings))
        form = Form("".join(self._texts("xlkappa_rater")), self._texts("xlkappa_subjects"))
        document = replace(
            sheet, grid=grid.without_empty_lines(), header=True, id_column=ids, all_values=True, form=form
        )
        yield replace(document, categories=self._texts("categories"), order_given=True)

    def _range(self, name: str) -> Range:
        if not (found := self._archive.range_of(name)):
            raise refusal("file.name_lost", file=self._file, name=name)
        return found

    def _texts(self, name: str) -> tuple[str, ...]:
        if name not in self._archive.names:
            return ()
        found, texts = self._range(name), []
        for number, columns, values in self._rows(found.sheet):
            if number > found.rows.stop:
                break
            if number > found.rows.start:
                texts += [spelled(v) for column, v in zip(columns, values, strict=True) if column - 1 in found.columns]
        return tuple(text for text in texts if text and text != UNCALCULATED)

    def _sheet(self, name: str) -> Iterator[Document]:
        origin, cells, rows = Origin("sheet", self._file, name), 0, 0
        # Counting tags is far quicker than parsing them.
        for chunk in chunks_of(self._archive.parts.open(self._archive.tabs[name].part)):
            cells += chunk.count(b"</v>") + chunk.count(b"</is>") - chunk.count(b"<v></v>")
            rows += chunk.count(b"</v></c></row>") - chunk.count(b"<v></v></c></row>")
            check_count(cells, limits.MAX_CELLS_READ, "limit.cells", origin.name)
        merges: list[Merge] = []
        return documents_of(origin, self._rows(name, merges), lambda width: max(rows, cells // width), merges)

    def _rows(self, name: str, merges: list[Merge] | None = None) -> Iterator[Row]:
        date_styles, has_placeholders = self._dates.styles, cache(lambda: self._has_placeholders(name))
        stream = SheetStream(self._archive, name)
        for row, _, cells in stream:
            columns, values = [], []
            for column, style, formula, value in cells:
                if formula is not None and (value is None or (value == 0 and has_placeholders())):
                    value = UNCALCULATED
                elif style in date_styles and type(value) is float:
                    value = self._dates.shown(value)
                elif value is None or value == "":
                    continue
                columns.append(column + 1)
                values.append(value)
            if values:
                yield row + 1, columns, values
        if merges is not None:
            for merge in stream.root.iterfind("{*}mergeCells/*"):
                (top, left), (bottom, right) = corners(merge.attrib["ref"])
                merges.append((top + 1, left + 1, bottom + 1, right + 1))

    def _has_placeholders(self, name: str) -> bool:
        """Libraries that store 0 for every formula ask for a calculation on loading. Spreadsheet programs do not."""
        asks = any(is_set(item, "fullCalcOnLoad") for item in self._archive.workbook.iterfind("{*}calcPr"))
        cells = (cell for _, _, cells in SheetStream(self._archive, name) for cell in cells)
        return asks and all(value in (0, None) for _, _, formula, value in cells if formula is not None)
