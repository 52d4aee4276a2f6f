"""The built book, opened from disk in a Chromium that is offline. Run with `make test-book`."""

import io
import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np
import pytest
from lab_driver import BROWSER
from lessons import explorers
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from refresh_notebooks import NOTEBOOKS, all_notebooks

import lecture_lib as ll

ROOT = NOTEBOOKS.parent
BOOK = ROOT / "build/book"
WRITTEN = [*all_notebooks(), *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("*.md"))]
PATIENCE = 120_000  # ms: a busy machine is slow to typeset a lesson
expect.set_options(timeout=PATIENCE)


def page_of(source):
    return BOOK / (
        "index.html" if source.name == "README.md" else source.relative_to(ROOT).with_suffix(".html")
    )


@cache
def attributes(path, name):
    return set(re.findall(rf' {name}="([^"]*)"', path.read_text("utf-8")))


@pytest.fixture(scope="module")
def browser():
    assert BROWSER, "no Chromium on PATH or in $CHROMIUM"
    with sync_playwright() as tool:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        yield tool.chromium.launch(executable_path=BROWSER, args=quiet)


@pytest.fixture
def page(browser):
    """A phone's screen. A script's error fails the test, as does a request for anything outside the book."""
    page = browser.new_page(offline=True, viewport={"width": 390, "height": 800}, reduced_motion="reduce")
    page.set_default_timeout(PATIENCE)
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error.message))
    yield page
    page.close()
    assert requests
    assert [url for url in requests if not url.startswith(BOOK.as_uri())] == []
    assert errors == []


@pytest.mark.parametrize("source", WRITTEN, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_formulas_pictures_and_sliders(page, source):
    page.goto(page_of(source).as_uri())
    page.evaluate("window.MathJax?.startup.promise.then(() => {})")
    article = page.locator("article.bd-article")
    assert article.locator(".math:has(mjx-container svg)").count() == article.locator(".math").count()
    assert page.eval_on_selector_all("[data-mjx-error]", "all => all.map(e => e.dataset.mjxError)") == []
    prose = article.evaluate("""article => {
        const copy = article.cloneNode(true);
        copy.querySelectorAll('pre, code, mjx-container').forEach(element => element.remove());
        return copy.textContent;
    }""")
    assert re.findall(r".*(?:\$|\\[a-zA-Z(\[]|\|-{3}|\]\().*", prose) == [], "TeX or Markdown shows as text"
    assert page.evaluate("[...document.querySelectorAll('article img')].every(i => i.naturalWidth && i.alt)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390, "the page scrolls sideways"
    if source.suffix != ".ipynb":
        return

    cells = nbformat.read(source, as_version=4).cells
    saved = [
        output
        for cell in cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("data", {})
    ]
    assert article.locator(".picture img").count() == len(saved)
    figures = article.locator(".explorer").all()
    assert len(figures) == sum("Explorer(" in cell.source for cell in cells if cell.cell_type == "code")
    for figure in figures:
        seen = []
        for key in ("Home", "End"):
            figure.get_by_role("slider").press(key)
            shown = figure.locator("img").evaluate("image => image.decode().then(() => image.currentSrc)")
            seen.append((shown, figure.locator("output").inner_text()))
        assert all(low != high for low, high in zip(*seen, strict=True))


def nearest(figure, pictures):
    """Which of the pictures is on the screen. The book's frames are compressed, so none matches exactly."""
    figure.locator("img").evaluate("image => image.decode()")
    shown = Image.open(io.BytesIO(figure.locator("img").screenshot())).convert("RGBA")
    shown = np.asarray(shown.resize(pictures[0].pixels.shape[1::-1]), float)
    return np.argmin([np.abs(shown - picture.pixels).mean() for picture in pictures])


def test_the_slider_and_the_buttons_show_what_the_explorer_draws(page):
    lesson = NOTEBOOKS / "06_algorithm_1.ipynb"
    explorer = explorers(lesson)[0]
    beta = explorer.controls["beta"]
    page.set_viewport_size({"width": 1800, "height": 1000})
    page.goto(page_of(lesson).as_uri())
    page.evaluate("MathJax.startup.promise.then(() => {})")
    figure = page.locator(".explorer").first
    figure.get_by_role("slider").drag_to(figure.locator("output"))
    expect(figure.locator("output")).to_have_text(beta.names[-1])
    assert nearest(figure, [explorer.render(beta=value) for value in beta.values]) == len(beta.values) - 1

    presets = {**explorer.presets, "reset": {}}
    pictures = [explorer.render(**settings) for settings in presets.values()]
    for i, (text, settings) in enumerate(presets.items()):
        figure.get_by_role("button", name=text, exact=True).click()
        assert nearest(figure, pictures) == i
        expect(figure.get_by_role("slider")).to_have_value(str(beta.index(settings.get("beta", beta.start))))


@pytest.mark.parametrize(
    ("query", "target"), [("Massart", "notebooks/06_algorithm_1"), ("learn_biht", "api/lecture_lib.learners")]
)
def test_search(page, query, target):
    page.goto((BOOK / "index.html").as_uri())
    page.locator(".search-button:visible").first.click()
    page.locator("input[type=search]:visible").fill(query)
    page.keyboard.press("Enter")
    page.wait_for_url("**/search.html?*")
    page.locator(f"#search-results a[href*='{target}.html']").first.click()
    expect(page.locator("article.bd-article")).to_contain_text(query)


def test_the_menu_leads_to_a_lesson_and_that_to_the_next(page):
    page.goto((BOOK / "index.html").as_uri())
    page.locator(".primary-toggle:visible").click()
    page.locator(".bd-links a[href*='06_algorithm_1']:visible").first.click()
    page.locator("article.bd-article a[href^='07_']").last.click()
    expect(page.locator("article.bd-article h1")).to_contain_text("07")


def test_every_link_has_its_target():
    def exists(path, url):
        target = Path(path.parent, unquote(url.path) or path.name).resolve()
        return target.is_file() and (not url.fragment or unquote(url.fragment) in attributes(target, "id"))

    pages = [*map(page_of, WRITTEN), *BOOK.glob("api/*.html")]
    links = [(path, urlsplit(href)) for path in pages for href in attributes(path, "href")]
    assert [(path.name, url.geturl()) for path, url in links if not (url.scheme or exists(path, url))] == []


def test_the_reference_has_all_that_the_package_exports():
    entries = {entry for path in BOOK.glob("api/*.html") for entry in attributes(path, "id")}
    exports = [
        e for module in (ll, ll.noise, ll.solvers) for name, e in vars(module).items() if name[0] != "_"
    ]
    assert {f"{e.__module__}.{e.__name__}" for e in exports if callable(e)} - entries == set()
