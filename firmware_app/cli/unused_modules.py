"""Modules that our libraries load if they can, and that the daemon has no use for."""

import sys
import warnings

_UNUSED = (
    "ssl",  # for asyncio. The daemon has no network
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
