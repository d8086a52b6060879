"""As much of a cell's style as could hide or disguise its value (ECMA-376, 18.8)."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from xlkappa.xlsx.archive import MAIN, Archive

DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
_PALETTE_SIZE = 64  # past it come the system's own colours
_BLACK, _WHITE = 0.0, 1.0
_LEAST_CONTRAST, _SMALLEST_FONT = 0.2, 5


class Style(NamedTuple):
    number_format: str  # "" where a conditional style leaves it alone
    is_legible: bool


class Styles:
    def __init__(self, archive: Archive) -> None:
        self._root = archive.xml(archive.linked(archive.main, "styles")[0])
        themes = map(archive.xml, archive.linked(archive.main, "theme"))
        scheme = (slot for theme in themes for slot in theme.iterfind(f"{DRAWING}themeElements/{DRAWING}clrScheme/*"))
        self._theme = {slot.tag: colour for slot in scheme for colour in slot}
        self._formats = {item.get("numFmtId"): item.get("formatCode", "") for item in self._listed("numFmts")}
        fonts, fills = self._listed("fonts"), self._listed("fills")
        self.of_cells = [
            Style(
                self._number_format(style.get("numFmtId", "0")),
                self._is_legible(fonts[int(style.get("fontId", 0))], fills[int(style.get("fillId", 0))], "fgColor"),
            )
            for style in self._listed("cellXfs")
        ]
        self.conditional = list(map(self.conditional_style, self._listed("dxfs")))

    def conditional_style(self, style: Element) -> Style:
        number_format = "".join(item.get("formatCode", "?") for item in style.iterfind(f"{MAIN}numFmt"))
        return Style(number_format, self._is_legible(style.find(f"{MAIN}font"), style.find(f"{MAIN}fill"), "bgColor"))

    def _listed(self, tag: str) -> list[Element]:
        return self._root.findall(f"{MAIN}{tag}/*")

    def _number_format(self, number: str) -> str:
        if number in self._formats or number == "0":
            return self._formats.get(number, "General")
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        return BUILTIN_FORMATS.get(int(number), "yyyy-mm-dd")  # the others are the dates of Asian languages

    def _is_legible(self, font: Element | None, fill: Element | None, paint: str) -> bool:
        """A solid fill takes its colour from fgColor in a cell's style, and from bgColor in a conditional one."""
        ink, paper, size = _BLACK, _WHITE, None
        if font is not None:
            ink, size = self._lightness(font.find(f"{MAIN}color"), _BLACK), font.find(f"{MAIN}sz")
        if fill is not None and (pattern := fill.find(f"{MAIN}patternFill")) is not None:
            is_painted = pattern.get("patternType", "none" if paint == "fgColor" else "solid") == "solid"
            paper = self._lightness(pattern.find(f"{MAIN}{paint}"), _WHITE) if is_painted else _WHITE
        return abs(ink - paper) >= _LEAST_CONTRAST and (size is None or float(size.attrib["val"]) >= _SMALLEST_FONT)

    def _lightness(self, colour: Element | None, automatic: float) -> float:
        if colour is None:
            return automatic
        code = colour.get("rgb")
        if "theme" in colour.attrib:
            themed = self._theme.get(DRAWING + _THEME_ORDER[int(colour.attrib["theme"])])
            code = code if themed is None else themed.get("lastClr", themed.get("val"))
        elif (index := int(colour.get("indexed", _PALETTE_SIZE))) < _PALETTE_SIZE:
            from openpyxl.styles.colors import COLOR_INDEX

            code = ([item.get("rgb") for item in self._root.iter(f"{MAIN}rgbColor")] or COLOR_INDEX)[index]
        if not code:
            return automatic
        red, green, blue = bytes.fromhex(code[-6:])
        lightness, tint = (0.299 * red + 0.587 * green + 0.114 * blue) / 255, float(colour.get("tint", 0))
        return lightness * (1 - abs(tint)) + max(tint, 0)
