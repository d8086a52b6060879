"""Sizes are checked before anything is parsed."""

from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from xlkappa import limits
from xlkappa.reading.messages import refusal, say


def check_bytes(size: int, limit: int, key: str, file: str) -> None:
    if size > limit:
        raise refusal(key, source=say("place.file", file=file), limit=limit // limits.MEGABYTE)


def check_workbook_size(path: Path) -> None:
    """Refuse, with an InputError, an .xlsx file that is unreadable, too large, or too large once unpacked."""
    with opened(path) as stream:
        check_unpacked_size(stream, path.name)


def opened(path: Path) -> BinaryIO:
    try:
        if path.is_dir():
            raise refusal("file.folder", file=path.name)
        check_bytes(path.stat().st_size, limits.MAX_FILE_BYTES, "limit.file", path.name)
        stream = path.open("rb")
    except FileNotFoundError:
        raise refusal("file.absent", file=path.name) from None
    except OSError as error:
        raise refusal("file.unreadable", file=path.name, reason=error.strerror) from None
    if stream.seekable():
        return stream
    with stream:
        return buffered(stream, path.name)


def buffered(pipe: BinaryIO, file: str) -> BinaryIO:
    content = pipe.read(limits.MAX_FILE_BYTES + 1)
    check_bytes(len(content), limits.MAX_FILE_BYTES, "limit.file", file)
    return BytesIO(content)


def check_unpacked_size(stream: BinaryIO, file: str) -> list[str]:
    """Returns the names of the archive's parts. zipfile never unpacks more than the size that a part declares."""
    import zipfile

    try:
        with zipfile.ZipFile(stream) as archive:
            sizes = {part.filename: part.file_size for part in archive.infolist()}
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise refusal("file.damaged", file=file) from None
    check_bytes(sum(sizes.values()), limits.MAX_UNPACKED_BYTES, "limit.unpacked", file)
    for name, size in sizes.items():
        if name == "xl/sharedStrings.xml":
            check_bytes(size, limits.MAX_TEXT_BYTES, "limit.unpacked", file)
        elif not name.startswith(("xl/worksheets/sheet", "xl/calcChain")):
            check_bytes(size, limits.MAX_PART_BYTES, "limit.unpacked", file)
    return list(sizes)
