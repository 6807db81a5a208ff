"""Limits on a request's line and headers. uvicorn would wait for them, and hold them, without end."""

import asyncio
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from dealsift.serialization import to_json

MAX_HEAD_BYTES = 100_000


def limited_protocol(seconds: float) -> type[asyncio.Protocol]:
    return type("LimitedProtocol", (_LimitedProtocol,), {"_seconds": seconds})


class _LimitedProtocol(HttpToolsProtocol):
    """The clock runs while the client is sending and no request is being answered."""

    _seconds: float
    _clock: asyncio.TimerHandle | None = None
    _is_in_head = False
    _head_bytes = 0
    """Received since the last piece of a body, so trailers count too."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES:
            self._refuse(431, "malformed_request", f"the headers are larger than {MAX_HEAD_BYTES:,} bytes")
        elif self.cycle is None or self.cycle.response_complete:
            self._start_clock()

    def on_message_begin(self) -> None:
        self._is_in_head = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._is_in_head, self._head_bytes = False, 0
        self._stop_clock()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def _start_clock(self) -> None:
        if self._clock is None:
            detail = f"the headers took over {self._seconds:g} seconds (DEALSIFT_BODY_TIMEOUT)"
            self._clock = self.loop.call_later(self._seconds, self._refuse, 408, "body_timeout", detail)

    def _stop_clock(self) -> None:
        if self._clock:
            self._clock.cancel()
            self._clock = None

    def _refuse(self, status: int, code: str, detail: str) -> None:
        if self._is_in_head and not self.transport.is_closing():
            title = HTTPStatus(status).phrase
            body = to_json({"status": status, "title": title, "code": code, "detail": detail})
            head = f"HTTP/1.1 {status} {title}\r\ncontent-type: application/problem+json\r\nconnection: close\r\n"
            self.transport.write(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
        self.transport.close()
