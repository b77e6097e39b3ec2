"""Modules that our libraries load if they can, and that the daemon has no use for."""

import sys
import warnings
from types import SimpleNamespace
from typing import Any

_UNUSED = (
    "ssl",  # for asyncio. The daemon has no network
    # For shutil's archives.
    "bz2",
    "lzma",
    # For Beautiful Soup, which only decodes text here, from a fixed list of encodings.
    "soupsieve",
    "lxml",
    "html5lib",
    "cchardet",
    "chardet",
    "charset_normalizer",
)


def keep_out_unused_modules() -> None:
    """Importing one of them then fails, as if it were not installed."""
    warnings.filterwarnings("ignore", "The soupsieve package is not installed")
    for name in _UNUSED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    # gpiozero takes `entry_points` from this backport if it can. Python's own brings in the email package, 1 MB in all,
    # and is called only to find a pin factory by name, which we never do.
    sys.modules.setdefault("importlib_metadata", SimpleNamespace(entry_points=_entry_points))  # type: ignore[arg-type]


def _entry_points(**selection: str) -> Any:
    from importlib.metadata import entry_points

    return entry_points(**selection)
