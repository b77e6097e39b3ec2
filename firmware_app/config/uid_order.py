"""The order of a UID's bytes. A reader gives E0 and the maker's code first, and a phone gives them last."""

from collections.abc import Collection

FIRST_BYTE = "E0"


def written_backwards(uids: Collection[str]) -> dict[str, str]:
    """Each of these upper-case UIDs that has its last byte first, and how a reader gives it."""
    turned = {uid: bytes.fromhex(uid)[::-1].hex().upper() for uid in uids if uid.endswith(FIRST_BYTE)}
    # One UID in 256 has E0 at both ends. It is backwards if it ends, and does not start, as the certain ones do.
    makers = {right[:4] for uid, right in turned.items() if not uid.startswith(FIRST_BYTE)}
    return {uid: right for uid, right in turned.items() if right[:4] in makers and uid[:4] not in makers}
