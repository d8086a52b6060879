"""The long lists of an XML part, such as rows, one item at a time."""

from collections.abc import Iterable, Iterator
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

CHUNK = 1 << 16  # bytes


def chunks_of(source: IO[bytes]) -> Iterator[bytes]:
    with source:
        while chunk := source.read(CHUNK):
            yield chunk


class Children:
    """Takes out the children of the first element at a path. Once that is done, `root` holds the rest of the part."""

    root: Element

    def __init__(self, chunks: Iterable[bytes], path: str) -> None:
        self._chunks, self._path = chunks, path

    def __iter__(self) -> Iterator[Element]:
        # The holder shows the tree as it grows, which is up to twice as fast as iterparse's event for each element.
        builder = TreeBuilder()
        holder, path = builder.start("holder", {}), f"*/{self._path}"
        # Expat fetches nothing and bounds the growth of entities; defusedxml's parser is several times slower.
        parser = XMLParser(target=builder)
        for chunk in self._chunks:
            parser.feed(chunk)
            yield from _taken(holder.find(path), slice(-1))  # the last may be unfinished
        parser.close()
        yield from _taken(holder.find(path), slice(None))
        self.root = holder[0]


def _taken(parent: Element | None, which: slice) -> list[Element]:
    if parent is None:
        return []
    children = parent[which]
    del parent[which]
    return children
