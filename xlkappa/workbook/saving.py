"""Writes a file whole or not at all, and the same bytes for the same content."""

import os
import shutil
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from xlkappa.errors import InputError
from xlkappa.i18n import Message

# XlsxWriter would stamp the present time.
_CREATED = datetime(2000, 1, 1)


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise InputError(Message("workbook", "locked", file=path)) from error
    except OSError as error:
        raise InputError(Message("workbook", "not_written", file=path, reason=error.strerror)) from error


def workbook_path(path: Path) -> Path:
    """A bare name gains its extension. Excel would not open a workbook under another one."""
    with _explaining_failure(path):
        if path.is_dir():
            raise InputError(Message("workbook", "is_folder", file=path))
        if path.suffix.lower() == ".xlsx":
            return path
        if path.suffix or path.exists():
            raise InputError(Message("api", "not_xlsx", file=path, instead=path.with_suffix(".xlsx")))
    return path.with_suffix(".xlsx")


def is_one_of(path: Path, files: Iterable[Path]) -> bool:
    """Under any name: through a link, or in another case."""
    return path.exists() and any(file.exists() and path.samefile(file) for file in files)


def require_writable(path: Path, force: bool) -> None:
    with _explaining_failure(path):
        if path.is_dir():
            raise InputError(Message("workbook", "is_folder", file=path))
        if path.exists() and not force:
            raise InputError(Message("workbook", "exists", file=path))
        if not path.parent.is_dir():
            raise InputError(Message("workbook", "no_folder", folder=path.parent))


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    # On Windows, a file born in one of tempfile's private folders stays closed to colleagues once it is moved out.
    scratch = path.parent / f".xlkappa-{os.urandom(6).hex()}"
    try:
        scratch.mkdir()
        yield scratch / "draft"
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    # A file that was kept private stays so. Some network drives have no modes.
    with suppress(OSError):
        draft.chmod(path.stat().st_mode | 0o200)
    draft.replace(path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft in a scratch folder beside the path, which takes its place only if all goes well."""
    with _explaining_failure(path), _draft_beside(path) as draft:
        yield draft
        _put_in_place(draft, path)


@contextmanager
def accompanying(workbook: Path, path: Path, write: Callable[[Path], object], conflict: Message) -> Iterator[None]:
    """Adds a file that stays only if the block writes the workbook. It never replaces one, but accepts its like."""
    require_writable(path, force=True)
    is_new, former = not path.exists(), _stamp(workbook)
    try:
        with _explaining_failure(path), _draft_beside(path) as draft:
            write(draft)
            if is_new:
                _put_in_place(draft, path)
            elif path.read_bytes() != draft.read_bytes():
                raise InputError(conflict)
        yield
    except BaseException:
        # Ctrl-C may come just after the workbook has taken its place.
        if is_new and _stamp(workbook) == former:
            with suppress(OSError):
                path.unlink()
        raise


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


@contextmanager
def new_workbook(path: Path, title: str) -> Iterator[Workbook]:
    """Each sheet's rows must be written in order."""
    with replacing(path) as draft, drafted_workbook(draft, title) as workbook:
        yield workbook


@contextmanager
def drafted_workbook(draft: Path, title: str) -> Iterator[Workbook]:
    """Its working files go beside the draft."""
    with warnings.catch_warnings():
        # XlsxWriter only warns, and carries on, when it drops something.
        warnings.filterwarnings("error", module="xlsxwriter")
        workbook = Workbook(draft, {"constant_memory": True, "tmpdir": draft.parent})
        workbook.set_properties({"title": title, "author": "xlkappa", "created": _CREATED})
        try:
            yield workbook
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            # Windows cannot remove the scratch folder while these are open.
            for sheet in workbook.worksheets():
                with suppress(OSError):
                    sheet.row_data_fh.close()
