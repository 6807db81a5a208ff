import runpy
from contextlib import closing

from starlette.testclient import TestClient

from tests.conftest import ROOT
from tests.support.api import PRODUCT, ask, problem


def test_the_fastapi_example(key, monkeypatch):
    monkeypatch.setenv("DEALSIFT_WORKERS", "1")
    app = runpy.run_path(str(ROOT / "examples" / "mount_in_fastapi.py"))["app"]
    gateway = next(route.app for route in app.routes if route.path == "/dealsift")
    # Outside a `with` block this client runs no lifespan, and a new event loop for each request.
    http = TestClient(app, base_url="http://localhost/dealsift")
    with closing(gateway.state.runtime.pool):
        assert problem(http.post("/v1/analyze", content=PRODUCT)) == (401, "unauthenticated")
        assert http.post("/v1/analyze", content=PRODUCT, headers=key).json()["products"][0]["price"] == "24.50"
        response = ask(http, "query($html: String) { analyze(html: $html) { kind } }", key, html=PRODUCT)
        assert response.json() == {"data": {"analyze": {"kind": "product"}}}
        assert http.get("/openapi.json").json()["servers"] == [{"url": "/dealsift"}]
        assert 'route="/v1/analyze"' in http.get("/metrics", headers=key).text
        assert "prices" in http.get("http://localhost/").json()
