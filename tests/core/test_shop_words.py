import pytest

from dealsift_core.shop_words import SHOP_WORDS

LANGUAGES = """ar bg cs da de el en es et fa fi fr he hi hr hu id it ja ko
    lt lv nl no pl pt ro ru sk sl sr sv th tr uk vi zh"""


@pytest.mark.parametrize("meaning", ["buy", "in_stock", "out_of_stock", "notify"])
def test_every_language_has_every_meaning(meaning):
    assert set(SHOP_WORDS.lists[meaning]) >= set(LANGUAGES.split())


@pytest.mark.parametrize(
    ("language", "text", "meaning"),
    [
        ("en", "Not in stock", "out_of_stock"),
        ("en", "Email me when it is back in stock", "notify"),
        ("de", "Derzeit nicht lieferbar", "out_of_stock"),
        ("el", "ΠΡΟΣΘΗΚΗ ΣΤΟ ΚΑΛΑΘΙ", "buy"),
        ("fr", "Cet article n’est plus en stock", "out_of_stock"),
        ("ko", "품절임박", "in_stock"),
        ("ru", "Нет в наличии", "out_of_stock"),
        ("th", "ไม่มีสินค้า", "out_of_stock"),
        ("tr", "SATIN AL", "buy"),
        ("tr", "Stokta yok", "out_of_stock"),
        ("vi", "Sắp hết hàng", "in_stock"),
    ],
)
def test_the_longer_phrase_decides(language, text, meaning):
    assert SHOP_WORDS.matcher(frozenset({language})).meanings(text) == {meaning}
