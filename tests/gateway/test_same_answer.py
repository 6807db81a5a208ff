"""The library, the command line, REST and GraphQL agree on every field."""

import json

import pytest
from graphql import GraphQLObjectType, build_schema, get_named_type

import dealsift
from dealsift.serialization import to_data
from dealsift_gateway.graphql.schema import schema
from tests.support.api import ARTICLE, LISTING, PRODUCT, ask
from tests.support.command import run_dealsift

URL = "https://shop.example/page"
PAGES = {"product": PRODUCT, "listing": LISTING, "other": ARTICLE}


def everything_in(kind):
    parts = []
    for name, field in kind.fields.items():
        if name not in ("segments", "flatSegments", "html"):
            inner = get_named_type(field.type)
            parts.append(f"{name} {everything_in(inner)}" if isinstance(inner, GraphQLObjectType) else name)
    return f"{{ {' '.join(parts)} }}"


@pytest.mark.parametrize("kind", PAGES)
def test_all_four_ways_give_the_same_answer(gateway, tmp_path, kind):
    path = tmp_path / "page.html"
    path.write_text(PAGES[kind], encoding="utf-8-sig")
    library = to_data(dealsift.analyze(path.read_bytes(), url=URL), include=["candidates"])
    assert library["kind"] == kind

    printed = json.loads(run_dealsift("extract", path, "--url", URL, "--explain", "--format", "jsonl").stdout)
    assert {field: printed[field] for field in library} == library

    rest = gateway.http.post("/v1/analyze", params={"url": URL, "include": "candidates"}, content=path.read_bytes())
    assert rest.json() == library

    fields = everything_in(build_schema(str(schema)).type_map["Analysis"])
    query = f"query($html: String!, $url: String) {{ analyze(html: $html, url: $url) {fields} }}"
    assert ask(gateway.http, query, html=PAGES[kind], url=URL).json() == {"data": {"analyze": library}}


def test_entities_or_the_advice_to_install_them_are_the_librarys(gateway):
    rest = gateway.http.post("/v1/analyze?include=entities", content=LISTING.encode("utf-8-sig")).json()
    query = "query($html: String) { analyze(html: $html) { flatSegments { segment { entities { type text } } } } }"
    graphql = ask(gateway.http, query, html=LISTING).json()
    try:
        library = dealsift.analyze(LISTING, include=["entities"])
    except dealsift.MissingExtraError as error:
        assert rest["detail"] == graphql["errors"][0]["message"] == str(error)
    else:
        assert rest == to_data(library, include=["entities"])
        expected = [to_data(segment.entities) for root in library.segments for segment in root.walk()]
        assert any(expected)
        assert [each["segment"]["entities"] for each in graphql["data"]["analyze"]["flatSegments"]] == expected
