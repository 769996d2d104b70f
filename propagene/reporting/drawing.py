"""The style that all figures share, and saving one."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from propagene.errors import InputError
from propagene.files import StrPath, replacing

# Users' names are text, not mathematics; and the same result gives the same bytes.
STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9}
STYLE |= {"axes.spines.top": False, "axes.spines.right": False}
METADATA: dict[str, Any] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}, ".png": None}


def styled() -> AbstractContextManager[None]:
    """Apply the style to what the block draws."""
    return mpl.rc_context(STYLE)


def save(figure: Figure, path: StrPath) -> None:
    """Write a figure in the format that its name ends in."""
    if (suffix := Path(path).suffix.lower()) not in METADATA:
        raise InputError(f"A figure's name must end in {', '.join(METADATA)}; {path} does not.")
    with styled(), replacing(path) as draft:
        figure.savefig(draft, dpi=200, metadata=METADATA[suffix])
