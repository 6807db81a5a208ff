"""HTML pages. Their links are relative, so that they work wherever the gateway is mounted."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse

from dealsift.links import site_of
from dealsift_core.urls import absolute_url, without_credentials
from dealsift_gateway.web import wording
from dealsift_gateway.web.assets import versioned
from dealsift_gateway.web.chart import sparkline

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


def _outside_link(url: str | None) -> str:
    """Only an http or https address may become a link, whatever the store holds."""
    return without_credentials(absolute_url(url) or "")


_TEMPLATES = Environment(
    loader=PackageLoader("dealsift_gateway.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["versioned"] = versioned
_TEMPLATES.filters |= {
    "outside_link": _outside_link,
    "site": site_of,
    "sentence": wording.sentence,
    "relative": wording.relative,
    "due": wording.due,
    "sparkline": sparkline,
    "rule": wording.discarding_rule,
    "day": wording.day,
    "interval": wording.interval,
}


def render(template: str, policy: str = STRICT_POLICY, /, **values: object) -> HTMLResponse:
    headers = {**_HEADERS, "Content-Security-Policy": policy}
    return HTMLResponse(_TEMPLATES.get_template(template).render(values), headers=headers)
