"""HTML pages. Their links are relative, so that they work wherever the gateway is mounted."""

from collections.abc import Callable, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from dealsift_gateway.web.assets import versioned

STRICT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = {
    # No shop learns our address, and our own posts still name their origin.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "X-DNS-Prefetch-Control": "off",
}


class Templates:
    def __init__(self, filters: Mapping[str, Callable[..., str]]) -> None:
        self._environment = Environment(
            loader=PackageLoader("dealsift_gateway.web"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals["versioned"] = versioned
        self._environment.filters |= filters

    def render(self, template: str, policy: str, /, **values: object) -> HTMLResponse:
        headers = {**_HEADERS, "Content-Security-Policy": policy}
        return HTMLResponse(self._environment.get_template(template).render(values), headers=headers)
