"""A person at the web app, without a browser."""

import re

import httpx2
from bs4 import BeautifulSoup

from dealsift_gateway.web.cookies import SESSION_COOKIE

PASSWORD = "a long password"
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b550000000a49444154789c63600000000200"
    "0148afa4710000000049454e44ae426082"
)


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def words(response, selector="main"):
    return " ".join(" ".join(each.get_text() for each in soup(response).select(selector)).split())


def complaint(response):
    return response.status_code, words(response, "[role=alert]")


class Person(httpx2.Client):
    def __init__(self, url, account=None, token=None):
        super().__init__(base_url=url, follow_redirects=True, trust_env=False, timeout=120)
        self.account, self.token = account, token
        if token:
            self.cookies.set(SESSION_COOKIE, token, "127.0.0.1")

    def csrf(self, page="/account"):
        return re.search(r'name="csrf" value="(\w+)"', self.get(page).text)[1]

    def submit(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf(), **fields}, files=files)

    def sign_in(self, name, password=PASSWORD, headers=None, **fields):
        form = {"csrf": self.csrf("/sign-in"), "name": name, "password": password, **fields}
        return self.post("/sign-in", data=form, headers=headers, follow_redirects=False)
