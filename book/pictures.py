"""A notebook's pictures and explorers as HTML that needs no kernel."""

import base64
import hashlib
import io
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from lessons import explorers
from PIL import Image

from lecture_lib.display import Explorer, Slider


@dataclass(frozen=True)
class Frame:
    """A picture, the main slider's position and value in it, and where the other controls stand."""

    image: bytes
    position: int
    value: str
    others: str


@dataclass(frozen=True)
class Frames:
    """An explorer at each value of its main slider, and at each of its presets."""

    alt: str
    label: str
    start: int
    slider: list[Frame]
    presets: dict[str, Frame]


def frames_of(explorer: Explorer) -> Frames:
    controls = explorer.controls
    name = next((name for name in controls if isinstance(controls[name], Slider)), next(iter(controls)))
    main = controls[name]

    def frame(settings: Mapping[str, Any]) -> Frame:
        image = explorer.render(**settings).encode("webp", quality=85, method=2)
        at = {key: c.index(settings.get(key, c.start)) for key, c in controls.items()}
        others = "; ".join(f"{c.label}: {c.names[at[key]]}" for key, c in controls.items() if key != name)
        note = f"Only the notebook moves the other controls. Here, {others}." if others else ""
        return Frame(image, at[name], main.names[at[name]], note)

    slider = [frame({name: value}) for value in main.values]
    presets = {text: frame(settings) for text, settings in explorer.presets.items()}
    return Frames(explorer.alt, main.label, main.index(main.start), slider, presets)


def frames_in(notebook: Path, version: object) -> list[Frames]:
    """The frames of each of a notebook's explorers. `version` serves only as a cache's key."""
    return [frames_of(explorer) for explorer in explorers(notebook)]


@dataclass(frozen=True)
class Gallery:
    """Stores pictures in `folder`, which a page reaches at `url`."""

    folder: Path
    url: str

    def still(self, png: str, alt: str, width: int | None) -> str:
        """A saved picture. It links to its full size, for small screens."""
        data = base64.b64decode(png)
        return f'<a class="picture" href="{self._store(data)}">{self._image(data, alt, width)}</a>'

    def slider(self, frames: Frames) -> str:
        """`static/book.js` moves between the frames."""
        start = frames.slider[frames.start]
        presets = {**frames.presets, "reset": start} if frames.presets else {}
        buttons = "".join(f"<button {self._data(f)}>{escape(text)}</button>" for text, f in presets.items())
        stops = "".join(f'<span class="stop" {self._data(frame)}></span>' for frame in frames.slider)
        return f"""<figure class="explorer mathjax_ignore">
            <div class="control">
                <label>{escape(frames.label)}
                    <input type="range" max="{len(frames.slider) - 1}" value="{frames.start}"
                        aria-valuetext="{escape(start.value)}" autocomplete="off">
                </label>
                <output aria-hidden="true">{escape(start.value)}</output>
            </div>
            <div>{buttons}{stops}</div>
            <div class="picture">{self._image(start.image, frames.alt)}</div>
            <figcaption>{escape(frames.alt)} <small>{escape(start.others)}</small></figcaption>
        </figure>"""

    def _data(self, frame: Frame) -> str:
        fields = {**vars(frame), "image": self._store(frame.image)}
        return " ".join(f'data-{key}="{escape(str(value))}"' for key, value in fields.items())

    def _image(self, data: bytes, alt: str, width: int | None = None) -> str:
        across, down = Image.open(io.BytesIO(data)).size
        width = width or across
        size = f'width="{width}" height="{round(down * width / across)}"'
        return f'<img src="{self._store(data)}" alt="{escape(alt)}" {size}>'

    def _store(self, data: bytes) -> str:
        name = f"{hashlib.sha256(data).hexdigest()[:16]}.{Image.open(io.BytesIO(data)).format.lower()}"
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)
        return f"{self.url}/{name}"
