import pytest

from dealsift_core.page import Page
from dealsift_extractor.obstacles import find_obstacle
from tests.support.product_page import neighbours

PARAGRAPH = (
    "<p>" + "A server answers with this status when it has nothing at the address that was asked for. " * 3 + "</p>"
)
APP = '<script src="/app.js"></script>'
BUY_BOX = "<p>$18.00</p><button>Add to cart</button>"


def obstacle_of(title, body, language=""):
    html = f'<html lang="{language}"><head><title>{title}</title></head><body>{body}</body></html>'
    return find_obstacle(Page(html, url="https://shop.example/p/1"))


@pytest.mark.parametrize(
    ("expected", "title", "body"),
    [
        ("not_found", "404 Not Found", "<h1>Not Found</h1><hr>nginx"),
        ("not_found", "Oops! Page not found – Loftmere", "<p>Free delivery over $50</p><p>Try a search.</p>"),
        ("not_found", "Loftmere", "<h1>Sorry, we couldn’t find that page</h1>" + neighbours("<button>Buy</button>")),
        ("not_found", "Loftmere", "<p>Free delivery over $50</p><h1><a href=/>Loftmere</a></h1><h2>Error 404</h2>"),
        ("not_found", "Loftmere", "<h2>お探しのページは見つかりませんでした</h2>"),
        ("not_found", "Ошибка 404", "<p>Вернуться на главную</p>"),
        ("blocked", "Access Denied", "<h1>Access Denied</h1>You don't have permission to access this server."),
        ("blocked", "Attention Required!", "<h1>Sorry, you have been blocked</h1>"),
        ("blocked", "", "Too many requests"),
        ("blocked", "Loftmere", "<h1>Zugriff verweigert</h1>"),
        ("bot_check", "Just a moment...", "<h1>shop.example</h1>"),
        ("bot_check", "Loftmere", "<h4>Enter the characters you see below</h4><form><input></form>"),
        ("bot_check", "Access denied", "<p>Press &amp; Hold to confirm you are a human.</p>"),
        ("bot_check", "shop.example", "<script>window._cf_chl_opt = {}</script>"),
        ("script_shell", "Loftmere", f'<div id="root"></div>{APP}'),
        ("script_shell", "Loftmere", f"<noscript>Turn on JavaScript.</noscript><p>Loading…</p>{APP}"),
        ("script_shell", "Loftmere", f"<h1>Loftmere</h1><p>Please enable JavaScript to use this shop.</p>{APP}"),
    ],
)
def test_obstacles(expected, title, body):
    assert obstacle_of(title, body) == expected


def test_a_shops_own_not_found_page_in_its_language():
    assert obstacle_of("Sklep", "<p>Dostawa od 200 zł</p><h1>Nie znaleziono strony</h1>", "pl") == "not_found"


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("404 Not Found T-Shirt", "<h1>404 Not Found T-Shirt</h1>"),
        ("Access Denied | Books", f"<h1>Access Denied</h1>{BUY_BOX}"),
        ("Are You a Robot? Board Game", f"<h1>Are You a Robot? Board Game</h1><p>For two players.</p>{BUY_BOX}"),
        ("Kettle", f"<h1>Kettle</h1>{BUY_BOX}<p>Confirm that you are not a robot</p>"),
        ("Kettle", "<h1>Kettle</h1><p>This product is no longer available.</p>"),
        ("How to fix a 404 error", "<h1>How to fix a 404 error</h1><p>Check the address.</p>"),
        ("404 Not Found - HTTP reference", f"<h1>404 Not Found</h1>{PARAGRAPH * 4}"),
        ("Why sites ask if you are a robot", f"<article><h1>Are you a robot?</h1>{PARAGRAPH * 2}</article>"),
        ("Sign in", f'<form><input name="user"><div class="g-recaptcha"></div></form>{APP}'),
        ("Kettle", '<div id="root"></div><script>state = {"product": {"price": 49.0}}</script>'),
        ("Note", "<p>Back soon</p>"),
    ],
)
def test_real_pages_are_no_obstacle(title, body):
    assert obstacle_of(title, body) is None
