"""Scripts and styles. The vendored ones are kept gzipped, at a quarter of their size, and are sent that way."""

import gzip
import zlib
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

FOLDER = Path(__file__).parent / "static"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def versioned(name: str) -> str:
    """A file's address from the app's root. It changes with the file, so an upgrade never meets a stale copy."""
    return f"static/{name}?v={zlib.crc32((FOLDER / name).read_bytes()):x}"


def asset_route() -> Route:
    files = {path.name.removesuffix(".gz"): path for path in FOLDER.rglob("*.*")}

    def asset(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in files or (media_type := _MEDIA_TYPES.get(Path(name).suffix)) is None:
            raise HTTPException(404)
        content, headers = files[name].read_bytes(), {"Cache-Control": "max-age=3600"}
        if files[name].suffix == ".gz":
            if "gzip" in request.headers.get("accept-encoding", ""):
                headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            else:
                content = gzip.decompress(content)
        return Response(content, headers=headers, media_type=media_type)

    return Route("/static/{name}", asset)
