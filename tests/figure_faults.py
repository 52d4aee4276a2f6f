"""What is wrong with a drawn figure, as far as a program can see."""

import numpy as np

from lecture_lib.display.canvas import in_house_style


@in_house_style
def faults(figure):
    """Text that leaves the picture, and panels that show none of their data."""
    found = [] if figure.axes else ["no panel"]
    frame = figure.bbox.padded(2)
    texts = [*figure.texts, *(text for legend in figure.legends for text in legend.get_texts())]
    for i, ax in enumerate(figure.axes):
        texts += [*ax.texts, ax.xaxis.label, ax.yaxis.label, ax.title, ax._left_title]
        paths = [line.get_transform().transform_path(line.get_path()) for line in ax.lines]
        seen = [path.intersects_bbox(ax.bbox.padded(1), filled=False) for path in paths]
        if not (any(seen) or ax.patches or ax.collections or ax.images or ax.texts or ax.child_axes):
            found.append(f"panel {i} is blank")
    for text in texts:
        box = text.get_window_extent()
        if text.get_text() and text.get_visible() and not all(frame.contains(*c) for c in box.corners()):
            found.append(f"clipped: {text.get_text()!r}")
    return found


def pixel_faults(pixels):
    """A picture with next to no ink, or with ink that runs off its edge."""
    ink = np.asarray(pixels)[:, :, :3].min(axis=2) < 200
    edges = {"top": ink[0], "bottom": ink[-1], "left": ink[:, 0], "right": ink[:, -1]}
    return ["blank"] * int(ink.mean() < 0.005) + [f"cut at the {side}" for side in edges if edges[side].any()]
