"""Files to save."""

import codecs
from collections.abc import AsyncIterator, Callable, Iterator

from starlette.responses import Response, StreamingResponse

from dealsift.store import Store
from dealsift_gateway.web.visitor import Visitor


async def csv_download(visitor: Visitor, name: str, write: Callable[[Store], Iterator[bytes]]) -> Response:
    chunks = await visitor.call(write)
    first = await visitor.call(lambda _: next(chunks, b""))

    async def stream() -> AsyncIterator[bytes]:
        # Without the mark, Excel reads the file in a local code page.
        yield codecs.BOM_UTF8 + first.removeprefix(codecs.BOM_UTF8)
        while chunk := await visitor.call(lambda _: next(chunks, b"")):
            yield chunk

    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"', "Cache-Control": "no-store"}
    return StreamingResponse(stream(), headers=headers, media_type="text/csv")
