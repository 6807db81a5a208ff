import turbohtml
from hypothesis import given
from hypothesis import strategies as st

from dealsift_core.page import Page

PARTS = [
    "<div>",
    "</div>",
    "<p>",
    "<b>",
    "</b>",
    "<br>",
    "<li>",
    "<table><td>",
    "<x:y>",
    "<svg><a>s</a></svg>",
    " a ",
    "b",
]
documents = st.lists(st.sampled_from(PARTS), max_size=30).map(lambda parts: "<body>" + "".join(parts))


def test_text_marks_lines_and_inline_breaks_and_skips_what_is_not_rendered():
    page = Page("<p>One  <b>two</b></p>three<br>four<script>x</script><template>y</template><!-- z -->")
    assert page.outline.text == "One\ttwo\nthree\nfour\n"


@given(documents)
def test_each_nodes_span_is_its_text(html):
    outline = Page(html.replace("<svg><a>s</a></svg>", "")).outline
    for node, element in enumerate(outline.elements):
        assert outline.text_of(node).replace(" ", "") == element.text.replace(" ", "")
        assert outline.ends[node] - node - 1 == len(list(element.iter_elements()))


@given(documents)
def test_each_path_selects_its_node_alone(html):
    outline, document = Page(html).outline, turbohtml.parse(html)
    for node, element in enumerate(outline.elements):
        assert [found.html for found in document.select(outline.path(node))] == [element.html]
