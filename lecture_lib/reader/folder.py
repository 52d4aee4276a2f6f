"""A reader's own copy of the course. Nothing that they changed is ever overwritten."""

import hashlib
import json
import os
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent  # a wheel, or a clone
RECORD = ".lecture-lib.json"  # the fingerprint of each file as it was laid out


class UnusableFolder(Exception):
    """Says why the lessons cannot go into a folder."""


@dataclass
class Report:
    """The names of the files, by what became of them."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # changed by the reader
    outdated: list[str] = field(default_factory=list)  # changed by the reader, and by the course too


def lay_out(folder: Path, course: Path = COURSE) -> Report:
    """Bring `folder` up to date with the course: the lessons, `solutions/` and `docs/`."""
    if _holds_sources(folder):
        raise UnusableFolder(f"{folder} holds the course's sources. Name a folder for your own copy.")
    try:
        return _update(folder, _contents(course))
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise UnusableFolder(
            f"cannot use {error.filename or folder}: {cause}. Name another folder."
        ) from None


def _holds_sources(folder: Path) -> bool:
    """Whether it is a clone or a clone's notebooks. Under uv, the package runs from elsewhere."""
    clone = folder / ".." if folder.name == "notebooks" else folder
    return all(os.path.isdir(clone / part) for part in ("lecture_lib", "notebooks"))


def _update(folder: Path, contents: dict[str, bytes]) -> Report:
    for parent in sorted({(folder / name).parent for name in contents}, key=Path.exists, reverse=True):
        parent.mkdir(parents=True, exist_ok=True)
    record, report = _read_record(folder), Report()
    _write(folder / RECORD, json.dumps(record).encode())  # a folder that takes no saves is no use to a reader
    for name, data in contents.items():
        path, new = folder / name, _fingerprint(data)
        theirs = _fingerprint(path.read_bytes()) if path.is_file() else ""
        if theirs == new:
            record[name] = new
        elif not os.path.lexists(path) or (theirs == record.get(name) and not path.is_symlink()):
            _write(path, data)
            record[name] = new
            (report.updated if theirs else report.added).append(name)
        else:
            (report.kept if record.get(name) == new else report.outdated).append(name)
    _write(folder / RECORD, json.dumps(record, indent=1).encode())
    return report


def _contents(course: Path) -> dict[str, bytes]:
    """Each file by its name in the copy, where the lessons stand one level higher than in the sources."""
    contents = {
        path.relative_to(course / "notebooks").as_posix(): re.sub(
            rb"(\]\((?:\.\./)*)\.\./docs/", rb"\1docs/", path.read_bytes()
        )
        for path in sorted(course.glob("notebooks/**/*.ipynb"))
        if path.parent.name != ".ipynb_checkpoints"
    }
    for path in sorted([*course.glob("docs/*.md"), *course.glob("docs/*.png")]):
        contents[f"docs/{path.name}"] = path.read_bytes().replace(b"](../notebooks/", b"](../")
    return contents


def _fingerprint(data: bytes) -> str:
    """Equal for equal files, and for a notebook that Jupyter has merely opened and saved."""
    try:
        notebook = json.loads(data)
        for cell in notebook["cells"]:
            cell["metadata"].pop("trusted", None)
        for key in ("kernelspec", "language_info"):
            notebook["metadata"].pop(key, None)
        data = json.dumps(notebook, sort_keys=True).encode()
    except (ValueError, LookupError, TypeError, AttributeError):  # no notebook
        pass
    return hashlib.sha256(data).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Without a record, every file that differs from the course counts as the reader's work."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _write(path: Path, data: bytes) -> None:
    """All or nothing: half a lesson would pass for the reader's work."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
            (draft := Path(scratch, path.name)).write_bytes(data)
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path.parent)) from None
