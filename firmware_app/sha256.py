"""SHA-256 from Python's own code. `hashlib` gives the same digests, and loads OpenSSL, which takes 4 MB."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hashlib import sha256
else:
    try:
        if sys.version_info >= (3, 12):
            from _sha2 import sha256
        else:
            from _sha256 import sha256
    except ImportError:  # some distributions build Python without it
        from hashlib import sha256

__all__ = ["sha256"]
