"""The page behind the one-time link, which claims the owner's account and shows its first API key."""

from functools import partial
from http import HTTPStatus
from urllib.parse import parse_qsl, urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dealsift.store import InvalidSetupLinkError, NameTakenError, Store
from dealsift.store.credentials import MIN_PASSWORD_LENGTH
from dealsift_core.errors import InvalidInputError
from dealsift_gateway.http.bodies import BodyReader
from dealsift_gateway.storage import Storage
from dealsift_gateway.web.rendering import render

_PATH = "/setup"
_MAX_FORM_BYTES = 16_384


def setup_link(base_url: str, token: str) -> str:
    return f"{base_url}{_PATH}?{urlencode({'token': token})}"


def setup_route(storage: Storage, bodies: BodyReader) -> Route:
    async def setup(request: Request) -> Response:
        # No other site knows the token, so it also stands against forged posts.
        token = request.query_params.get("token", "")
        if not await storage.call(lambda store: store.setup_links.is_open(token)):
            return _closed()
        if request.method != "POST":
            return _form()
        async with bodies.read(request, _MAX_FORM_BYTES) as body:
            form = dict(parse_qsl(body.decode(errors="replace")))
        name, password = form.get("name", ""), form.get("password", "")
        if password != form.get("repeated", ""):
            return _form(name, "the two passwords differ")
        try:
            return await storage.call(partial(_claim, token=token, name=name, password=password))
        except InvalidSetupLinkError:
            return _closed()
        except (InvalidInputError, NameTakenError) as error:
            return _form(name, str(error))

    return Route(_PATH, setup, methods=["GET", "POST"])


def _claim(store: Store, token: str, name: str, password: str) -> Response:
    account = store.setup_links.claim(token, name=name, password=password)
    return render("setup_done.html", name=account.name, key=store.keys.create(account, label="first key").token)


def _form(name: str = "", error: str | None = None) -> Response:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if error else HTTPStatus.OK
    return render("setup.html", status, name=name, error=error, min_length=MIN_PASSWORD_LENGTH)


def _closed() -> Response:
    return render("setup_closed.html", HTTPStatus.NOT_FOUND)
