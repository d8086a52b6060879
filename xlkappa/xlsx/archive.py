"""The parts of an .xlsx file, and how they point at each other (ECMA-376, parts 1 and 2)."""

import posixpath
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from xlkappa.xlsx.ranges import Range, parsed_range
from xlkappa.xlsx.texts import Texts, unescaped

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_STRICT_LINK_ID = "{http://purl.oclc.org/ooxml/officeDocument/relationships}id"


class Link(NamedTuple):
    kind: str  # such as "worksheet" or "vbaProject"
    target: str
    is_external: bool


class Tab(NamedTuple):
    name: str
    part: str
    is_hidden: bool


class Archive:
    def __init__(self, parts: ZipFile) -> None:
        self.parts = parts
        self.main = self.linked("", "officeDocument")[0]
        self.workbook = self.xml(self.main)
        self._namespace = self.workbook.tag.removesuffix("workbook")  # MAIN, except in Excel's Strict format
        self.texts = Texts(parts, self.linked(self.main, "sharedStrings"), self._namespace)
        links = self.links(self.main)
        self.tabs: dict[str, Tab] = {}
        for tab in self.workbook.iterfind(f"{self._namespace}sheets/{self._namespace}sheet"):
            # An old module of macros has a tab, and no part.
            if not (target := tab.get(LINK_ID) or tab.get(_STRICT_LINK_ID)):
                continue
            name, link = unescaped(tab.attrib["name"]), links[target]
            self.tabs[name] = Tab(name, link.target, tab.get("state", "visible") != "visible")
        self.definitions = self.workbook.findall(f"{self._namespace}definedNames/{self._namespace}definedName")
        shared = (item for item in self.definitions if "localSheetId" not in item.attrib)
        self.names = {item.get("name", "").lower(): item.text or "" for item in shared}

    def tag(self, name: str) -> str:
        return self._namespace + name

    def range_of(self, name: str) -> Range | None:
        found = parsed_range(self.names.get(name.lower(), ""))
        return found if found and found.sheet in self.tabs else None

    def xml(self, part: str) -> Element:
        return fromstring(self.parts.read(part))

    def links(self, part: str) -> dict[str, Link]:
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self.xml(listing) if listing in self.parts.NameToInfo else ():
            target, is_external = link.attrib["Target"], link.get("TargetMode") == "External"
            if not is_external:
                target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            links[link.attrib["Id"]] = Link(link.attrib["Type"].rpartition("/")[2], target, is_external)
        return links

    def linked(self, part: str, kind: str) -> list[str]:
        return [link.target for link in self.links(part).values() if link.kind == kind and not link.is_external]


def is_set(element: Element, attribute: str) -> bool:
    return element.get(attribute, "").strip() in ("1", "true")
