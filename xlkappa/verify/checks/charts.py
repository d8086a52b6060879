"""Charts, which must draw the cells that the program gave them; and anything else that floats over a sheet."""

from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from xlkappa.formula.coercion import is_number
from xlkappa.model.sheets import Chart
from xlkappa.verify.file.document import Document
from xlkappa.verify.findings import Findings, shown
from xlkappa.verify.tolerance import agree, noise
from xlkappa.workbook.book import Book
from xlkappa.workbook.places import Page
from xlkappa.workbook.references import absolute
from xlkappa.xlsx.archive import LINK_ID
from xlkappa.xlsx.ranges import Position, parsed_range

_SHAPES = ("sp", "pic", "grpSp", "cxnSp")


class ChartCheck:
    def __init__(self, document: Document, book: Book, findings: Findings) -> None:
        self.document, self.book, self.findings = document, book, findings

    def check(self, page: Page, has_stored_values: bool) -> None:
        with self.document.parsing():
            drawn = sorted(self._charts(page.name), key=lambda chart: chart[0])
            for place, _ in drawn[len(page.charts) :]:
                self.findings.add("object", page.name, place)
            for number, (row, chart) in enumerate(page.charts.items()):
                if number >= len(drawn):
                    self.findings.add("missing_chart", page.name, (row, 0))
                else:
                    self._compare(page.name, (row, 0), drawn[number][1], chart, has_stored_values)

    def _charts(self, sheet: str) -> Iterator[tuple[Position, Element]]:
        archive = self.document.archive
        for part in archive.linked(archive.tabs[sheet].part, "drawing"):
            links = archive.links(part)
            for anchor in archive.xml(part):
                place = int(anchor.findtext(".//{*}from/{*}row", 0)), int(anchor.findtext(".//{*}from/{*}col", 0))
                charts = [links[chart.attrib[LINK_ID]].target for chart in anchor.iterfind(".//{*}chart")]
                has_shapes = any(anchor.find(f".//{{*}}{shape}") is not None for shape in _SHAPES)
                if has_shapes or any(archive.linked(chart, "chartUserShapes") for chart in charts):
                    self.findings.add("object", sheet, place)
                yield from ((place, archive.xml(chart)) for chart in charts)

    def _compare(self, sheet: str, place: Position, drawn: Element, chart: Chart, has_stored_values: bool) -> None:
        series = drawn.findall(".//{*}ser")
        if len(series) != len(chart.traces):
            self.findings.add("chart_series", sheet, place, found=len(series), expected=len(chart.traces))
            return
        for source, key in self._sources(drawn, series, chart):
            found = "" if source is None else source.findtext(".//{*}f", "")
            expected = absolute(self.book.layout.homes[key])
            if source is None or parsed_range(found) != parsed_range(expected):
                self.findings.add("chart_range", sheet, place, found=shown(found), expected=expected)
            elif has_stored_values and (stale := self._stale_point(source, key)):
                self.findings.add("chart_value", sheet, place, found=shown(stale[0]), expected=shown(stale[1]))
        fixed = "".join(text.text or "" for text in drawn.iterfind("{*}chart/{*}title/{*}tx/{*}rich//{*}t"))
        if fixed and fixed.split() != (title := str(self.book.values.single(chart.title))).split():
            # LibreOffice turns a title into fixed text, which honest edits then leave behind.
            if self.book.design.frame.has_data and self.book.values.single("inputs_unchanged"):
                self.findings.add("label", sheet, place, found=shown(fixed), expected=shown(title))
            else:
                self.findings.note("chart_title", sheet=sheet, found=shown(fixed))

    def _sources(self, drawn: Element, series: list[Element], chart: Chart) -> Iterator[tuple[Element | None, str]]:
        if (title := drawn.find("{*}chart/{*}title/{*}tx/{*}strRef")) is not None:
            yield title, chart.title
        x, y = ("cat", "val") if chart.traces[0].look == "bars" else ("xVal", "yVal")
        for one, trace in zip(series, chart.traces, strict=True):
            yield one.find(f"{{*}}{x}"), trace.x
            yield one.find(f"{{*}}{y}"), trace.y
            if trace.error:
                yield from ((one.find(f"{{*}}errBars/{{*}}{side}"), trace.error) for side in ("plus", "minus"))

    def _stale_point(self, source: Element, key: str) -> tuple[Any, Any] | None:
        """A chart keeps a copy of its numbers, which previews draw."""
        values = self.book.values
        expected, allowed = dict(enumerate(values.line(key))), noise(values, values.design.steps[key])
        for point in source.iterfind(".//{*}numCache/{*}pt"):
            value = expected.get(int(point.attrib["idx"]))
            if is_number(value) and not agree(found := float(point.findtext("{*}v", "")), value, allowed):
                return found, value
        return None
