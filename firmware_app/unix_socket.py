"""One of the daemon's local sockets. The table plays on without any that cannot be made."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

log = logging.getLogger(__name__)


@asynccontextmanager
async def unix_socket(
    bind: Callable[..., Awaitable[asyncio.Server]], path: Path, mode: int, needed_by: str
) -> AsyncIterator[None]:
    """Nobody can connect until it has its mode. Its connections are left for the caller to end."""
    server = None
    try:
        server = await bind(path=path, start_serving=False)
        path.chmod(mode)
        await server.start_serving()
    except OSError as error:
        log.warning("%s will not work, as %s cannot be made: %s", needed_by, path, error)
    try:
        yield
    finally:
        if server:
            server.close()
            path.unlink(missing_ok=True)
