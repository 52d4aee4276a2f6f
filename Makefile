PYTHON ?= python3
BIN := .venv/bin
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: lab edit test test-versions lint notebooks slides bench book test-book

lab: .venv/ready  ## open your own copy of the lessons
	$(BIN)/lecture-lib lab $(ARGS)

edit: .venv/ready  ## open the lessons' sources
	$(BIN)/jupyter lab --allow-root notebooks $(ARGS)

test: .venv/ready  ## unit tests, doctests, and every notebook against its saved output
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

test-versions: .venv/ready  ## the tests on other versions of the dependencies: all sets, or those in ARGS
	$(BIN)/python tools/versions.py $(ARGS)

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: .venv/ready  ## re-execute and save all notebooks, or those in ARGS
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)

slides: .venv/ready  ## page through all decks, or those in ARGS, and save the slides as pictures
	$(BIN)/python tools/slides.py $(or $(ARGS),notebooks/*.ipynb)

bench: .venv/ready  ## all benchmarks, or those named in ARGS
	PYTHONPATH=tools $(BIN)/python benchmarks/run.py $(ARGS)

book: .venv/book-ready  ## the course as web pages, in build/book
	rm -rf build/book
	PYTHONPATH=tools $(BIN)/python book/pages.py
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --conf-dir book --doctree-dir build/book-source/.doctrees build/book-source build/book
	@echo "Open build/book/index.html"

test-book: book  ## the built book, in Chromium
	$(BIN)/pytest tests/browser/test_book.py $(ARGS)

.venv/book-ready: .venv/ready
	$(BIN)/pip install --constraint constraints.txt --editable ".[book]"
	touch $@

.venv/ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 16) or sys.exit("The pinned libraries need Python 3.11 to 3.15; try make PYTHON=python3.13, or environment.yml")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[notebooks,test]"
	touch $@
