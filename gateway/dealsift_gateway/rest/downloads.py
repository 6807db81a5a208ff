"""A file that is read from the store while it is sent."""

from collections.abc import AsyncIterator, Iterator

from starlette.responses import Response, StreamingResponse

from dealsift_gateway.storage import Storage


async def download(storage: Storage, chunks: Iterator[bytes], filename: str, media_type: str) -> Response:
    # Until the first chunk is sent, a failure can still have its status. After it, the connection is broken off.
    first = await storage.call(lambda _: next(chunks))
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return StreamingResponse(_stream(storage, first, chunks), headers=headers, media_type=media_type)


async def _stream(storage: Storage, chunk: bytes, rest: Iterator[bytes]) -> AsyncIterator[bytes]:
    while chunk:
        yield chunk
        chunk = await storage.call(lambda _: next(rest, b""))
