"""The pages of the manual, and the examples in them."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "clients" / "README.md"])

_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```\n(?=(\s*```)?)", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^ *[^\s#](?:.*\\\n)*.*", re.MULTILINE)
_PRINTED = re.compile(r"^ *print\(.*\)  # (.*)", re.MULTILINE)
_DATA = ("", "text", "json", "yaml", "csv", "nginx")


@dataclass(frozen=True)
class Example:
    """One block. It prints each of `shown`, in which `...` stands for anything."""

    language: str
    code: str
    shown: tuple[str, ...] = ()

    @property
    def steps(self):
        """A shell block's commands, one a line but for `\\`; any other block whole."""
        return [each.strip() for each in _COMMAND.findall(self.code)] if self.language == "sh" else [self.code]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples_in(text):
    """A block of data right below an example is its output, and so is the comment after a `print`."""
    examples, follows_example = [], False
    for language, indented, next_fence in _FENCE.findall(text):
        body = dedent(indented)
        if language not in _DATA:
            examples.append(_example(language, body))
        elif follows_example:
            examples[-1] = replace(examples[-1], shown=(body,))
        follows_example = language not in _DATA and bool(next_fence)
    return examples


def first_block(page, language):
    return next(body for each, body, _ in _FENCE.findall((ROOT / page).read_text("utf-8")) if each == language)


def _example(language, body):
    if language == "console":
        lines = _COMMAND.findall(body)
        commands = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
        return Example("sh", "\n".join(commands), tuple(line for line in lines if not line.startswith("$ ")))
    assert language in ("sh", "python", "graphql"), f"nothing runs a block of {language}"
    return Example(language, body, tuple(_PRINTED.findall(body)))


def shows(output, shown):
    """Spacing does not count, so that JSON may be shown laid out, but a number must be whole."""
    pieces = (r"\s*".join(map(re.escape, re.findall(r"[\w.]+|\S", piece))) for piece in shown.split("..."))
    return re.search(rf"(?<!\w){'.*?'.join(pieces)}(?!\w)", output, re.DOTALL) is not None
