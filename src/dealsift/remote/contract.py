"""An interface's methods as HTTP calls: a path, and the JSON that goes each way."""

import inspect
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, get_type_hints

from pydantic import BaseModel, create_model, model_validator

from dealsift.remote.models import CAMEL_CASE, RequestModel
from dealsift.serialization import ON_REQUEST, camel_case, to_json
from dealsift_core.errors import InvalidInputError
from dealsift_core.hints import Hints
from dealsift_core.page import Page


class PageSource(RequestModel):
    """What a page is built from. Give one of `html` and `htmlBase64`."""

    html: str | None = None
    """The page as text."""
    html_base64: bytes | None = None
    """The page's own bytes."""
    url: str | None = None
    encoding: str | None = None
    hints: Hints = Hints()

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.html is None) == (self.html_base64 is None):
            raise InvalidInputError("give one of html and htmlBase64")
        return self

    @property
    def source(self) -> bytes | str:
        return self.html or self.html_base64 or b""


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    summary: str
    signature: inspect.Signature
    request: type[RequestModel]
    """`page`, then one field for each further parameter."""
    reply: type[BaseModel]
    """`result`, of the method's return type."""

    @property
    def path(self) -> str:
        return f"/v1/calls/{self.name.replace('_', '-')}"

    def encode_call(self, page: Page, *args: object, **kwargs: object) -> bytes:
        _self, _page, *arguments = self.signature.bind(None, page, *args, **kwargs).arguments.items()
        named = {camel_case(name): value for name, value in arguments}
        around = to_json(
            {**named, "page": {"url": page.url, "encoding": page.encoding, "hints": page.hints}}, include=ON_REQUEST
        )
        # Base64 needs no escaping, so the bulk of the body is spliced into `page` and spared the JSON encoder.
        if isinstance(page.source, bytes):
            return b"".join((around[:-2], b',"htmlBase64":"', b64encode(page.source), b'"}}'))
        return b"".join((around[:-2], b',"html":', to_json(page.source), b"}}"))


@cache
def methods_of(interface: type) -> dict[str, Method]:
    functions = inspect.getmembers(interface, inspect.isfunction)
    return {name: _describe(name, function) for name, function in functions if not name.startswith("_")}


def _describe(name: str, function: Any) -> Method:
    hints, signature = get_type_hints(function), inspect.signature(function)
    _self, _page, *parameters = signature.parameters.values()
    fields: dict[str, Any] = {
        each.name: (hints[each.name], ... if each.default is each.empty else each.default) for each in parameters
    }
    returned = hints["return"]
    title = name.title().replace("_", "")
    request = create_model(f"{title}Call", __base__=RequestModel, page=(PageSource, ...), **fields)
    reply = create_model(f"{title}Reply", __config__=CAMEL_CASE, result=(returned, ...))
    return Method(name, inspect.getdoc(function) or "", signature, request, reply)
