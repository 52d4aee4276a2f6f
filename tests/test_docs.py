"""The manual's code runs, and what it names exists."""

import inspect
import pkgutil
import re
from pathlib import Path

import pytest
from lessons import LESSONS

import lecture_lib as ll
from lecture_lib.loop.reasons import ADVICE, QUIET

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if "```python" in read(page)], ids=lambda p: p.name)
def test_the_examples_run(page):
    exec("\n".join(re.findall(r"```python\n(.*?)```", read(page), re.S)), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_names_lead_somewhere(page):
    text = read(page)
    assert [link for link in re.findall(r"\]\(([^)#]+)", text) if not (page.parent / link).exists()] == []
    for name in re.findall(r"`(?:ll|lecture_lib)\.([\w.]+)", text):
        pkgutil.resolve_name(f"lecture_lib.{name}")


def test_the_readme_and_the_teaching_guide_list_every_lesson():
    for page in ("README.md", "docs/teaching.md"):
        assert [lesson.name for lesson in LESSONS if lesson.name not in read(ROOT / page)] == []


def test_every_result_has_its_lesson_function_and_test():
    rows = re.findall(r"^\| (.+?) \| (\d\d) \| (.+?) \| (.+?) \|$", read(ROOT / "docs/results.md"), re.M)
    lessons = {lesson.name[:2]: read(lesson) for lesson in LESSONS}
    for result, lesson, functions, tests in rows:
        assert lesson in lessons, result
        for function in re.findall(r"`(.+?)`", functions):
            pkgutil.resolve_name(f"lecture_lib.{function}")
        for file, test in re.findall(r"`(.+?)::(.+?)`", tests):
            assert f"def {test}(" in read(ROOT / "tests" / file), result
        assert ("`" in functions) == ("::" in tests), result
    numbered = re.findall(r"^(Algorithm|Lemma|Theorem|Definition) (\d+)", "\n".join(r[0] for r in rows), re.M)
    assert {int(number) for kind, number in numbered if kind == "Algorithm"} == set(range(1, 6))
    assert {int(number) for kind, number in numbered if kind != "Algorithm"} == set(range(1, 29))


SCHEDULES = re.findall(
    r"^\| (`learn_.+?`) \|.+?\| ([\d.]+) \| (.+?) \| (.+?) \| (.+?) \| (\d) \|$",
    read(ROOT / "docs/learners.md"),
    re.M,
)


@pytest.mark.parametrize("row", SCHEDULES, ids=lambda row: row[0])
def test_the_table_of_schedules(row):
    names, r0, width, tau, shrink, _ = row
    assert len(SCHEDULES) == 7
    for name in re.findall(r"\w+", names):
        learn, told = getattr(ll, name), {"beta": 1, "eta": 0, "sparsity": 2, "epsilon": 0.1}
        told = {key: value for key, value in told.items() if key in inspect.signature(learn).parameters}
        fit = learn(ll.Problem(ll.marginals.Sphere(3), sparsity=2).oracle(), **told)
        first, second = (past.stage for past in fit.rounds[1:3])
        assert (first.r, first.band.gamma / first.r) == (float(r0), 0.5 if width == "β/2" else float(width))
        assert tau == "unused" or first.tau / first.band.gamma == pytest.approx(float(tau))
        assert shrink == "adaptive" or second.r / first.r == pytest.approx(float(shrink))


def test_every_stop_reason_is_in_the_manual():
    assert [
        reason for reason in (*QUIET, *ADVICE) if f"`{reason}`" not in read(ROOT / "docs/learners.md")
    ] == []
