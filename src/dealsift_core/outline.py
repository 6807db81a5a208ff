"""A page's body as flat lists, built in one pass and shared by every service.

A node is an element's position in document order; the body is node 0. A node's descendants are the nodes up to
its `end`, and its text is one slice of `text`, so "inside", "before" and "near" are integer comparisons.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from turbohtml import Element, SelectorSyntaxError, Text

LINE_BREAK = "\n"
"""Ends a piece of text that a block element parts from the next."""
INLINE_BREAK = "\t"
"""Ends a piece of text that only inline elements part from the next."""

_UNRENDERED = frozenset({"script", "style", "template", "noscript", "svg", "iframe", "noframes", "textarea", "title"})
_BLOCKS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section select
    summary table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)
_LABEL_ATTRIBUTES = ("class", "id", "itemprop", "data-testid", "data-test", "data-qa")
# Direction marks, soft hyphens and zero-width spaces, which right-to-left text puts around every number.
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_CSS_SPECIAL = re.compile(r"[^\w-]")


class Block(NamedTuple):
    """One element, or a run of siblings such as `dt dd`, with all descendants: the nodes `start <= node < stop`."""

    start: int
    stop: int


class Outline:
    """The rendered elements and text under `body`. Nothing here changes the tree."""

    def __init__(self, body: Element) -> None:
        self.elements = elements = [body]
        self.tags = tags = [body.tag]
        self.parents = parents = [-1]
        self.starts = starts = [0]
        """Where each node's text begins in `text`."""
        self.piece_starts: list[int] = []
        """Where each piece (a text node that is not blank) begins in `text`."""
        self.piece_owners: list[int] = []
        self.nodes = nodes = {body: 0}
        parts: list[str] = []
        lines = [0]
        offset, line = 0, -1
        for child in body.descendants:
            if type(child) is Text:
                data = child.data
                if data.isspace() or (owner := nodes.get(child.parent)) is None:  # type: ignore[arg-type]
                    continue
                if not (data := " ".join((data if data.isascii() else _INVISIBLE.sub("", data)).split())):
                    continue
                parts += (INLINE_BREAK if line == lines[owner] else LINE_BREAK, data)
                line = lines[owner]
                self.piece_starts.append(offset)
                self.piece_owners.append(owner)
                offset += len(data) + 1
            elif type(child) is Element:
                tag = child.tag
                if tag in _UNRENDERED or (parent := nodes.get(child.parent)) is None:  # type: ignore[arg-type]
                    continue
                nodes[child] = node = len(tags)
                elements.append(child)
                tags.append(tag)
                parents.append(parent)
                starts.append(offset)
                if tag in _BLOCKS:
                    lines.append(node)
                    line = -1
                else:
                    lines.append(lines[parent])
        self.text = "".join(parts[1:]) + LINE_BREAK if parts else ""
        """Every piece with its white space collapsed, each followed by `LINE_BREAK` or `INLINE_BREAK`."""
        self.ends, self.stops = self._close_nodes()
        self._labels: dict[int, str] = {}
        self._tagged: dict[str, list[int]] = {}
        self._paths = {-1: "html"}
        self._steps: dict[int, str] = {0: tags[0]}

    def _close_nodes(self) -> tuple[list[int], list[int]]:
        """For each node, the first node after its descendants, and where its text stops."""
        ends = list(range(1, len(self.tags) + 1))
        stops = self.starts.copy()
        for owner, stop in zip(self.piece_owners, [*self.piece_starts[1:], len(self.text)], strict=False):
            stops[owner] = stop
        parents = self.parents
        for node in range(len(ends) - 1, 0, -1):
            parent = parents[node]
            if ends[node] > ends[parent]:
                ends[parent] = ends[node]
                if stops[node] > stops[parent]:
                    stops[parent] = stops[node]
        return ends, stops

    def attr(self, node: int, name: str) -> str | None:
        return self.elements[node].attr(name)

    def label(self, node: int) -> str:
        """What the page's author calls the node: its class, id and test names, in lower case, humps as hyphens."""
        label = self._labels.get(node)
        if label is None:
            label = " ".join(filter(None, map(self.elements[node].attr, _LABEL_ATTRIBUTES)))
            if label and not label.islower():
                label = _CAMEL_HUMP.sub("-", label).lower()
            self._labels[node] = label
        return label

    def children(self, node: int) -> list[int]:
        ends, children, child = self.ends, [], node + 1
        while child < ends[node]:
            children.append(child)
            child = ends[child]
        return children

    def lineage(self, node: int) -> Iterator[int]:
        """The node, then each ancestor up to the body."""
        while node >= 0:
            yield node
            node = self.parents[node]

    def contains(self, ancestor: int, node: int) -> bool:
        return ancestor <= node < self.ends[ancestor]

    def common_ancestor(self, first: int, second: int) -> int:
        while not first <= second < self.ends[first]:
            first = self.parents[first]
        return first

    def select(self, selector: str, within: int = 0) -> list[int]:
        """The rendered descendants that match a CSS selector, found by the parser's C code."""
        nodes = self.nodes
        return [nodes[element] for element in self.elements[within].select(selector) if element in nodes]

    def matches(self, node: int, selector: str) -> bool:
        """Whether the node matches a selector from the page's own style sheets, which may well be invalid."""
        try:
            return self.elements[node].matches(selector)
        except SelectorSyntaxError:
            return False

    def tagged(self, tag: str, within: int = 0) -> list[int]:
        """The nodes with this tag, among a node and its descendants."""
        nodes = self._tagged.get(tag)
        if nodes is None:
            found = map(self.nodes.get, self.elements[0].iter_elements(tag))
            nodes = self._tagged[tag] = list(filter(None, found))
        return nodes[bisect_left(nodes, within) : bisect_left(nodes, self.ends[within])]

    def owner_at(self, offset: int) -> int:
        """The node that directly holds the character at this offset of `text`."""
        return self.piece_owners[bisect_right(self.piece_starts, offset) - 1]

    def holder(self, start: int, stop: int) -> int:
        """The smallest node that holds this span of `text`."""
        node = self.owner_at(start)
        while self.stops[node] < stop and node:
            node = self.parents[node]
        return node

    def is_one_unit(self, start: int, stop: int, *, slack: int) -> bool:
        """Whether some node holds this span of `text` and at most `slack` other characters."""
        return self.text_length(self.holder(start, stop)) <= stop - start + slack

    def text_length(self, node: int) -> int:
        return self.stops[node] - self.starts[node]

    def text_of(self, node: int) -> str:
        """The node's text on one line, with a space wherever elements part it."""
        return " ".join(self.text[self.starts[node] : self.stops[node]].split())

    def block(self, node: int) -> Block:
        return Block(node, self.ends[node])

    def roots(self, block: Block) -> list[int]:
        """The siblings that make up the block."""
        roots, node = [], block.start
        while node < block.stop:
            roots.append(node)
            node = self.ends[node]
        return roots

    def span(self, block: Block) -> tuple[int, int]:
        """Where the block's text begins and stops in `text`."""
        return self.starts[block.start], self.stops[self.roots(block)[-1]]

    def html(self, block: Block) -> str:
        return "".join(self.elements[root].html for root in self.roots(block))

    def block_path(self, block: Block) -> str:
        """A CSS selector for the block: one path for each of its siblings."""
        return ", ".join(map(self.path, self.roots(block)))

    def path(self, node: int) -> str:
        """A CSS selector for this node alone. The parser's own costs a walk of the siblings for every call."""
        unknown = []
        while node not in self._paths:
            unknown.append(node)
            node = self.parents[node]
        path = self._paths[node]
        for node in reversed(unknown):
            if node not in self._steps:
                self._name_children(self.parents[node])
            path = self._paths[node] = f"{path} > {self._steps[node]}"
        return path

    def _name_children(self, parent: int) -> None:
        by_tag: dict[str, list[int]] = {}
        for child in self.children(parent):
            by_tag.setdefault(self.tags[child], []).append(child)
        for tag, children in by_tag.items():
            name = tag if tag.isalnum() else _CSS_SPECIAL.sub(r"\\\g<0>", tag)
            for position, child in enumerate(children, 1):
                self._steps[child] = f"{name}:nth-of-type({position})" if len(children) > 1 else name
