"""Crawling by links and sitemaps, and what ends a crawl."""

import gzip
from itertools import count
from uuid import uuid4

from tests.support.shops import PROSE
from tests.support.site import Reply, Site, serving
from tests.support.web_shop import WebShop, items, links, offers, query_of

XML = {"Content-Type": "application/xml"}


def sitemap(tag, urls):
    return f"<?xml version='1.0'?><{tag}>{''.join(f'<url><loc>{url}</loc></url>' for url in urls)}</{tag}>".encode()


def test_a_catalogue_is_found_whole_with_each_product_once(shop, crawl):
    stock = items(60)
    shop.header = '<a href="/cart">Cart</a> <a href="/x1">Log out</a> <a href="/x2" title="Your basket"></a>'
    shop.add_home(links("/c/all", "/c/some", "/missing"))
    shop.add_category("/c/all", stock[:48])
    shop.add_category("/c/some", stock[36:])
    shop.add_details(stock)
    deals, report = crawl(shop.url)
    assert offers(deals) == offers(stock)
    assert not [path for path in shop.paths if path.startswith(("/cart", "/x", "/do"))]
    assert len(set(shop.paths)) == len(shop.paths) == report.pages + 1
    assert (report.products, report.cut_short, report.notes) == (60, False, ())
    assert {each.outcome: each.count for each in report.outcomes} == {"200": report.pages - 2, "404": 2}
    assert report.harvest_ratio == round((report.pages - 3) / report.pages, 4)


def test_the_stopping_rules_spare_a_catalogue_that_is_still_giving(shop, crawl):
    stock = items(480)
    shop.add_home(links("/c/all", *(f"/news/{n}" for n in range(200))))
    shop.add_category("/c/all", stock, per_page=4)
    shop.pages.handlers["/news/"] = lambda _: shop.article()
    deals, report = crawl(shop.url, patience=5)
    assert offers(deals) == offers(stock)
    assert len(shop.asked("/news/")) < 30
    assert not report.cut_short


def test_a_category_is_read_past_the_pages_that_repeat_another(shop, crawl):
    stock = items(126)
    shop.pages["/"] = shop.listing(stock[:120], extra=links("/c/all"))
    shop.add_category("/c/all", stock)
    assert offers(crawl(shop.url, patience=15)[0]) == offers(stock)


def test_the_page_limit_says_that_products_are_still_to_come(shop, crawl):
    shop.add_category("/c/all", items(60))
    deals, report = crawl(shop.url + "/c/all", max_pages=4)
    assert report.pages == len(shop.paths) - 1 == 4
    assert 0 < len(deals) < 60
    assert report.cut_short
    assert "limit of 4 pages" in report.notes[0]


def test_sitemaps_lead_to_products_that_no_page_links_to(shop, crawl):
    stock = items(70)
    shop.add_home("")
    shop.add_details(stock)
    shop.pages.handlers["/news/"] = lambda _: shop.article()
    pages = [*(f"/news/{n}" for n in range(300)), "/cart", *(each.path for each in stock)]
    shop.pages["/robots.txt"] = Reply(f"Sitemap: {shop.url}/index.xml".encode())
    shop.pages["/index.xml"] = Reply(sitemap("sitemapindex", [shop.url + "/1.xml.gz"]), headers=XML)
    shop.pages["/1.xml.gz"] = Reply(gzip.compress(sitemap("urlset", [shop.url + path for path in pages])))
    assert offers(crawl(shop.url, patience=10)[0]) == offers(stock)
    assert not shop.asked("/cart")


def test_calendars_sessions_and_filters_come_to_an_end(shop, crawl):
    stock, months = items(18), count()

    def filters(query):
        kept = "&".join(f"{name}={value}" for name, value in query.items() if name != "page")
        return links(*(f"/c/all?{kept}&{name}={n}" for name in "abcdef" if name not in query for n in range(4)))

    shop.link_suffix = lambda: f"?sid={uuid4().hex}"
    shop.add_home(links("/c/all", "/events/2026-01", "/about"))
    shop.add_category("/c/all", stock, extra=filters)
    shop.add_details(stock)
    shop.pages.handlers["/events/"] = lambda _: shop.article(links(f"/events/2026-01?month={next(months)}"))
    shop.pages.handlers["/about"] = lambda _: shop.article(
        links(*(f"{path}?visit={token}" for token in [f"a1{uuid4().hex}"] for path in ("/", "/about", "/about/us")))
    )
    deals, report = crawl(shop.url, patience=10_000, max_pages=500)
    assert offers(deals) == offers(stock)
    assert not any("sid" in deal.url for deal in deals)
    assert report.pages < 70
    assert not report.cut_short


def test_filters_that_reveal_products_are_followed(shop, crawl):
    stock = items(120)
    choices = links(*(f"/c/all?color={n}" for n in range(20)))
    shop.pages.handlers["/c/all"] = lambda request: shop.listing(
        stock[int(query_of(request).get("color", 0)) :: 20], extra=choices
    )
    assert offers(crawl(shop.url + "/c/all", patience=5)[0]) == offers(stock)


def test_the_next_crawl_goes_straight_to_what_paid(shop, crawl):
    stock = items(12)
    shop.add_home(
        links(
            "/zone/a",
            *(
                f"/{folder}/a"
                for folder in map("".join, zip("abcdefghijklmnopqrst" * 2, "x" * 20 + "y" * 20, strict=True))
            ),
        )
    )
    shop.add_category("/zone/a", stock, per_page=12)
    crawl(shop.url)
    deals, _ = crawl(shop.url, max_pages=2)
    assert offers(deals) == offers(stock)


def test_a_query_ranks_the_links_that_are_like_it(shop, crawl):
    stock, rooms = items(36), ["garden", "bedroom", "teapots", "office", "garage", "nursery"]
    shop.add_home("".join(f'<a href="/c/{n}">{room}</a> ' for n, room in enumerate(rooms)))
    for n in range(6):
        shop.add_category(f"/c/{n}", stock[n::6])
    assert offers(crawl(shop.url, queries=["Teapot"], max_pages=2)[0]) == offers(stock[2::6])


def test_details_add_each_products_properties(shop, crawl):
    stock = items(12)
    shop.add_category("/c/all", stock)
    shop.add_details(stock)
    deals, _ = crawl(shop.url + "/c/all", details=True, patience=1)
    assert offers(deals) == offers(stock)
    assert all(("Origin", "Portugal") in [(each.name, each.value) for each in deal.properties] for deal in deals)


def test_other_sites_are_entered_only_when_asked(shop, crawl):
    stock = items(6)
    with serving(Site()) as site:
        other = WebShop(site)
        other.add_category("/c/all", stock)
        shop.add_home(links(other.url + "/c/all", "/away"))
        shop.pages["/away"] = Reply(b"", 302, {"Location": other.url + "/c/all"})
        assert crawl(shop.url)[0] == ()
        assert other.paths == []
        assert offers(crawl(shop.url, discover=True)[0]) == offers(stock)
        assert offers(crawl(shop.url + "/away")[0]) == offers(stock)


def test_a_redirect_into_the_cart_is_not_followed(shop, crawl):
    shop.add_home(links("/offer"))
    shop.pages["/offer"] = Reply(b"", 302, {"Location": "/cart/add/7"})
    crawl(shop.url)
    assert shop.asked("/offer")
    assert not shop.asked("/cart")


def test_a_hub_is_told_from_articles_whose_addresses_look_the_same(shop, crawl):
    stock = items(6)
    shop.add_home(links(*(f"/n/{n}" for n in range(8))))
    shop.pages.handlers["/n/"] = lambda request: shop.article(
        f"<p>{PROSE * 20}</p>" + links(*(f"{request.path}{n}" for n in range(100, 200)))
    )
    shop.pages["/n/5"] = shop.article(links("/n/99"))
    shop.pages["/n/99"] = shop.listing(stock)
    assert offers(crawl(shop.url)[0]) == offers(stock)


def test_a_long_menu_is_read_to_its_end_but_a_site_with_no_shop_is_left(shop, crawl):
    stock = items(6)
    shop.header = links(*(f"/n/{n}" for n in range(40)))
    shop.pages.handlers["/"] = lambda request: shop.article(links(*(f"{request.path}x{n}" for n in range(9))))
    _, report = crawl(shop.url, patience=30)
    assert report.pages < 100
    assert "left after 30 fruitless pages" in report.notes[0]
    shop.pages.handlers["/"] = lambda _: shop.article()
    shop.pages[shop.asked("/n/")[-1].partition("x")[0]] = shop.listing(stock)
    assert offers(crawl(shop.url, patience=10)[0]) == offers(stock)


def test_a_category_with_one_product_is_not_taken_for_that_products_page(shop, crawl):
    shop.add_category("/c/all", items(1))
    assert offers(crawl(shop.url + "/c/all")[0]) == offers(items(1))


def test_the_currency_is_never_switched(shop, crawl):
    stock = items(30)
    shop.header = links("?currency=USD", "/?SubmitCurrency=1&id_currency=2", "/currency/GBP", "/changeCurrency/3")
    shop.add_category("/c/all", stock)
    assert offers(crawl(shop.url + "/c/all")[0]) == offers(stock)
    assert not [path for path in shop.paths if "currency" in path.lower()]


def test_the_currency_of_the_starting_address_is_kept(shop, crawl):
    shop.add_home(links("/about?currency=USD", "/terms?currency=EUR"))
    shop.pages["/?currency=USD"] = shop.pages["/"]
    crawl(shop.url + "/?currency=USD")
    assert (shop.asked("/about"), shop.asked("/terms")) == (["/about?currency=USD"], ["/terms"])


def test_a_numeric_sid_names_a_product(shop, crawl):
    shop.add_home(links("/item?sid=10023456"))
    crawl(shop.url)
    assert shop.asked("/item") == ["/item?sid=10023456"]


def test_a_refresh_frames_and_an_image_map_are_followed(shop, crawl):
    stock = items(6)
    shop.pages["/"] = Reply(b"""<meta http-equiv="Refresh" content="0; URL='/start'">""")
    shop.pages["/start"] = Reply(b'<frameset><frame src="/inner"><frame src="/cart"></frameset>')
    shop.pages["/inner"] = Reply(b'<iframe src="/menu"></iframe>')
    shop.pages["/menu"] = Reply(b'<map><area href="/c/all" alt="Shop"><area href="/x" alt="Log out"></map>')
    shop.add_category("/c/all", stock)
    assert offers(crawl(shop.url, max_depth=4)[0]) == offers(stock)
    assert not shop.asked(("/cart", "/x"))
