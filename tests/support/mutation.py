"""Seeded damage to good input. `TEST_FUZZ=50` makes every test that uses it fifty times as long."""

import os
import re
from contextlib import contextmanager
from random import Random

_LENGTH = int(os.environ.get("TEST_FUZZ", "1"))
_TOKEN = re.compile(r'"[^"<>]{0,60}"|\d+|\w+|\s+|.', re.DOTALL)
_ODD_TEXT = [
    *"\"'\\<>{}[](),.:;=&%#?/*-+_|@$€ \t\r\n\x00\x1c\x85\xa0\u200b\u2028\u202e\ufeff\ud800\U0010ffff",
    *"0٣९３²½①〇万億İıßſǅ\u0301’٫",
    *("", "9" * 30, "9" * 5000, "1e999999999", "1E-999999999", "0.000", "-1", "NaN", "Infinity", "sNaN", "1_000"),
    *("null", "true", "[]", "{}", '""', '[[{"":[]}]]', '"\\ud800"', '"\\u0000"', '"1e30"', '"٣.٥"', '"9999-99-99"'),
    *("&#0;", "&#xd800;", f"&#{'9' * 5000};", "%00", "%ff", "//[", "http://[::1", "xn--", ":99999", "<!--", "]]>"),
]


def mutants(samples, count):
    """Each is a sample with tokens replaced, added, dropped, repeated or borrowed. The same on every run."""
    random = Random(_LENGTH)
    tokenised = [_TOKEN.findall(sample) for sample in samples]
    for _ in range(count * _LENGTH):
        tokens = list(random.choice(tokenised))
        for _ in range(random.randint(1, 3 + min(len(tokens) // 25, 300))):
            start = random.randrange(len(tokens) + 1)
            stop = start + random.choice((0, 1, 1, 1, 3, 12))
            donor = random.choice(tokenised)
            borrowed = donor[(at := random.randrange(len(donor))) : at + random.choice((1, 5, 40))]
            odd = [random.choice(_ODD_TEXT)]
            tokens[start:stop] = random.choice((odd, odd, odd, [], borrowed, tokens[start:stop] * 3))
        yield "".join(tokens)


def odd_values(document, count):
    """A JSON text that stays well-formed, with values of the wrong type or size in it."""
    random = Random(_LENGTH)
    odd = [
        "null",
        "true",
        "[]",
        "{}",
        "[[]]",
        "[{}]",
        '""',
        "-1",
        "0",
        "1e30",
        "1e-30",
        "1e999999999",
        "NaN",
        "9" * 400,
    ]
    odd += ['"\\ud800"', '"\\u0000"', '"²"', '"٣"', f'"{"9" * 5000}"', f'"&#{"9" * 5000};"', '"//["', '{"@value":[{}]}']
    values = re.compile(r'"(?:\\.|[^"\\])*+"(?P<key>\s*:)?|-?\d[\d.]*|true|false|null')
    for _ in range(count * _LENGTH):
        share = random.choice((0.03, 0.1, 0.3))
        yield values.sub(
            lambda value, p=share: value[0] if value["key"] or random.random() > p else random.choice(odd), document
        )


@contextmanager
def shown(given):
    """Adds the input to a failure's report."""
    try:
        yield
    except BaseException as error:
        error.add_note(f"given {given!a:.3000}")
        raise
