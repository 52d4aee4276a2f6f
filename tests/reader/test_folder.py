"""`lecture-lib lab` lays the lessons out, and never at the price of a reader's work."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from packaging.requirements import Requirement

from lecture_lib.reader import command
from lecture_lib.reader.folder import RECORD, Report, UnusableFolder, lay_out

ROOT = Path(__file__).parents[2]
A, B, C = "00_a.ipynb", "01_b.ipynb", "solutions/01_b.ipynb"


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, id="cell")]), path)


def edit(path, change):
    change(notebook := nbformat.read(path, as_version=4))
    nbformat.write(notebook, path)


def source_of(path):
    return nbformat.read(path, as_version=4).cells[0].source


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def course(tmp_path):
    for name in (A, B, C, ".ipynb_checkpoints/00_a-checkpoint.ipynb"):
        write(tmp_path / "course/notebooks" / name, "first")
    return tmp_path / "course"


@pytest.fixture
def mine(tmp_path, course):
    folder = tmp_path / "my lessons ü"
    assert lay_out(folder, course).added == [A, B, C]
    return folder


def test_untouched_is_updated_deleted_comes_back_and_changed_stays(course, mine):
    assert lay_out(mine, course) == Report()
    write(mine / B, "my answer")
    assert lay_out(mine, course) == Report(kept=[B])
    shutil.rmtree(mine / "solutions")
    for name in (A, B):
        write(course / "notebooks" / name, "second")
    assert lay_out(mine, course) == Report(added=[C], updated=[A], outdated=[B])
    assert lay_out(mine, course) == Report(outdated=[B])
    assert [source_of(mine / name) for name in (A, B, C)] == ["second", "my answer", "first"]

    (mine / B).rename(mine / "mine.ipynb")  # as the message advises
    assert lay_out(mine, course) == Report(added=[B])
    assert [source_of(mine / name) for name in (B, "mine.ipynb")] == ["second", "my answer"]


@pytest.mark.parametrize(
    ("change", "is_work"),
    [
        (lambda book: book.metadata.update(language_info={"name": "python", "version": "3.12"}), False),
        (lambda book: book.cells[0].outputs.append(nbformat.v4.new_output("stream", text="7")), True),
        (lambda book: book.cells[0].metadata.update(slideshow={"slide_type": "skip"}), True),
        (lambda book: book.cells.append(nbformat.v4.new_markdown_cell("a note")), True),
    ],
)
def test_opening_a_lesson_is_no_work_but_an_output_is(course, mine, change, is_work):
    edit(mine / A, change)
    write(course / "notebooks" / A, "second")
    lay_out(mine, course)
    assert source_of(mine / A) == ("first" if is_work else "second")


@pytest.mark.parametrize("record", [None, b"", b"[1]", b"\xff", b"7"])
def test_without_a_sound_record_nothing_is_overwritten(course, mine, record):
    (mine / RECORD).unlink() if record is None else (mine / RECORD).write_bytes(record)
    (mine / B).write_bytes(b'{"cells": [half a')
    write(course / "notebooks" / A, "second")
    assert lay_out(mine, course) == Report(outdated=[A, B])
    assert source_of(mine / A) == "first" and (mine / B).read_bytes() == b'{"cells": [half a'


def test_a_link_or_a_folder_under_a_lessons_name_is_the_readers(course, mine):
    for name in (A, B):
        (mine / name).unlink()
    (mine / A).symlink_to(mine / "gone")
    (mine / B).mkdir()
    assert lay_out(mine, course) == Report(kept=[A, B]) and not (mine / "gone").exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("file", "file: it is a file"),
        ("file/below", "Not a directory"),
        ("taken", "solutions: it is a file"),
        ("course/notebooks", "the course's sources"),
        ("course", "the course's sources"),
        ("x" * 300, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unusable_folder_is_named_and_left_as_it_was(tmp_path, course, name, cause):
    for folder in ("taken", "course/lecture_lib"):
        (tmp_path / folder).mkdir()
    for file in ("file", "taken/solutions"):
        (tmp_path / file).write_text("mine")
    before = snapshot(tmp_path)
    with pytest.raises(UnusableFolder, match=cause):
        lay_out(tmp_path / name, course)
    assert snapshot(tmp_path) == before


def broken_links(folder):
    pages = {page: page.read_text("utf-8") for page in folder.rglob("*.md")}
    for path in folder.rglob("*.ipynb"):
        cells = nbformat.read(path, as_version=4).cells
        pages[path] = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = [
        (page, link) for page, text in pages.items() for link in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", text)
    ]
    assert len(links) > 100
    return [(page.name, link) for page, link in links if not (page.parent / link).exists()]


def test_a_wheel_carries_the_course_and_its_links_work_in_the_copy(tmp_path):
    pytest.importorskip("hatchling")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        assert any(
            name.endswith("etc/jupyter/jupyter_server_config.d/lecture-lib.json") for name in wheel.namelist()
        )
    program = "import pathlib, lecture_lib.display, lecture_lib.reader.folder as f; print(f.COURSE)"
    program += "; f.lay_out(pathlib.Path('../copy'))"
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path / "installed", text=True)
    assert Path(said.strip()) == (tmp_path / "installed/lecture_lib/course").resolve()
    assert lay_out(tmp_path / "copy") == Report(), "the wheel and the clone differ"
    assert len(list(tmp_path.glob("copy/**/*.ipynb"))) >= 27 and broken_links(tmp_path / "copy") == []


@pytest.mark.parametrize(
    ("typed", "folder", "options"),
    [
        ("", "my-lessons", ""),
        ("--port 8889", "my-lessons", "--port 8889"),
        ("mine --no-browser --port=0", "mine", "--no-browser --port=0"),
        ("--no-browser mine --ip 127.0.0.1", "mine", "--no-browser --ip 127.0.0.1"),
    ],
)
def test_the_command_tells_the_folder_from_the_options(tmp_path, monkeypatch, capsys, typed, folder, options):
    launches = []
    monkeypatch.setattr(LabApp, "launch_instance", launches.append)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.chdir(tmp_path)
    command.main(["lab", *typed.split()])
    assert launches == [[f"--ServerApp.root_dir={Path.cwd() / folder}", "--allow-root", *options.split()]]

    write(tmp_path / folder / "02_lemma_1.ipynb", "my answer")
    command.main(["lab", *typed.split()])
    assert re.search(r"Kept your work in 02_lemma_1.ipynb.*rename yours", capsys.readouterr().out)
    with pytest.raises(SystemExit, match="name one folder, not 2"):
        command.main(["lab", "my", "lessons"])


def test_the_extra_named_tested_pins_what_the_constraints_pin():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    pins = set(map(Requirement, extras["tested"][1:]))
    constraints = set(map(Requirement, (ROOT / "constraints.txt").read_text().splitlines()[1:]))
    assert pins == {constraint for constraint in constraints if constraint.name in {pin.name for pin in pins}}
    assert {Requirement(r).name for r in project["dependencies"] + extras["notebooks"]} <= {
        p.name for p in pins
    }
