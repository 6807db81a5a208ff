"""Points an example at the test's own servers, and refuses one that names any other."""

import re
from urllib.parse import urlsplit

_MADE_UP = re.compile(r"(https?://)?\b[\w.-]+\.example\b")
_URL = re.compile(r"\w+://[^\s/'\";]+")
_DOTTED_WORD = re.compile(r"(?<![^\s'\"=])(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?![^\s'\"/?])")
_FILE_OR_AMOUNT = re.compile(r".*\.(csv|db|dump|gz|html|json|jsonl|py|txt|warc|yaml)|\d+\.\d+")
_STRING = re.compile(r"""(["']).*?\1""")


class Addresses:
    """Every `.example` host is the shop. `servers` maps an address in the manual to a server's real one."""

    def __init__(self, shop, servers):
        self.shop, self.servers = shop, dict(servers)

    def translate(self, text):
        text = _MADE_UP.sub(lambda found: self.shop if found[1] else urlsplit(self.shop).hostname, text)
        return _URL.sub(lambda found: self.servers.get(found[0], found[0]), text)

    def confine(self, code, language):
        code = self.translate(code)
        ours = {self.shop, urlsplit(self.shop).hostname, *self.servers.values()}
        # In Python, a dotted word outside a string is a name.
        words = code if language == "sh" else " ".join(found[0] for found in _STRING.finditer(code))
        hosts = [word for word in _DOTTED_WORD.findall(words) if not _FILE_OR_AMOUNT.fullmatch(word)]
        others = {*_URL.findall(code), *hosts} - ours
        assert not others, f"the example names {sorted(others)}, which this test does not serve"
        return code
