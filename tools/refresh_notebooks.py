"""Re-execute notebooks and save them so that every picture shows with no kernel.

    python tools/refresh_notebooks.py [NOTEBOOK ...]     all notebooks by default

Each explorer is saved at its start. A notebook that fails or writes to stderr is left as it was.
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from lecture_lib.reader.saved import put_to_sleep

NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
# jupyterlab-deck reads a notebook's styles from its metadata. These apply only while it presents.
ON_SLIDES = {
    "": {"--jp-content-line-height": "1.4", "box-shadow": "0 0 0 100vw var(--jp-layout-color0)"},
    ".jp-WindowedPanel-outer::after": {"display": "none"},  # scrolling past the end would cut off the top
    ".jp-CodeCell:not(.jp-mod-noOutputs) .jp-Cell-inputWrapper": {"display": "none"},
    ".jp-Collapser": {"display": "none"},
    ".jp-OutputArea-promptOverlay": {
        "display": "none"
    },  # it lies over the first preset, and folds the output
    ".jp-collapseHeadingButton": {"display": "none"},
    ".jp-RenderedHTMLCommon": {"font-size": "24px", "--jp-content-font-size1": "24px"},
    ".jp-RenderedHTMLCommon table": {"font-size": "21px !important"},
    ".jp-RenderedHTMLCommon pre": {"margin": "0"},
    ".jp-RenderedHTMLCommon pre code": {"font-size": "16.5px", "line-height": "1.3"},  # 110 columns fit
    ".jp-RenderedHTMLCommon blockquote": {"margin": "0.5em 0"},
    ".jp-RenderedText pre": {"font-size": "21px"},
    ".jp-OutputArea-output img": {"width": "100%", "max-height": "545px", "object-fit": "contain"},
    ".jp-OutputArea-output .ll-explorer img": {"max-height": "500px"},
    ".ll-explorer": {"--ll-max-width": "none", "--ll-font-size": "17px"},
    ".ll-saved": {"font-size": "17px", "margin": "0"},
}
METADATA = {
    "@deathbeds/jupyterlab-fonts": {
        "styles": {":root": {f"body[data-jp-deck-mode='presenting'] & {s}": r for s, r in ON_SLIDES.items()}}
    },
    "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
    "language_info": {"name": "python"},
}


def all_notebooks() -> list[Path]:
    return sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")])


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(notebook, kernel_name="python3", **options).execute(cwd=path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise SystemExit(f"{path} wrote to stderr:\n{output.text}")
    put_to_sleep(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for notebook_path in [Path(name) for name in sys.argv[1:]] or all_notebooks():
        start = time.perf_counter()
        refresh(notebook_path)
        print(f"{notebook_path.parent.name}/{notebook_path.name}: {time.perf_counter() - start:.0f} s")
