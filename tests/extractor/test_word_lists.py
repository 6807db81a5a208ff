from collections import defaultdict
from itertools import combinations
from pathlib import Path

import pytest

import dealsift_extractor
from dealsift_core.page import Page
from dealsift_core.vocabulary import Vocabulary, fold, read_lists
from dealsift_extractor.cues import CueReader

DATA = Path(dealsift_extractor.__file__).parent / "data"
CUE_FILES = sorted((DATA / "cues").glob("*.ini"))
CUES = Vocabulary(*CUE_FILES).lists
SECTIONS = Vocabulary(DATA / "sections.ini").lists
DISCARDING = ["saving", "delivery", "instalment", "unit", "deposit", "points", "before_tax", "member", "used", "add_on"]
SIDES = ["before", "after"]


def clashes(lists):
    """Phrases with two meanings on some page, where English is matched along with the page's language."""
    found = set()
    for language in {language for by_language in lists.values() for language in by_language}:
        meanings = defaultdict(set)
        for meaning, by_language in lists.items():
            for key in ("all", "en", language):
                for phrase in by_language.get(key, ()):
                    meanings[fold(phrase).removesuffix("*")].add(meaning)
        found |= {(phrase, *pair) for phrase, names in meanings.items() for pair in combinations(sorted(names), 2)}
    return found


@pytest.mark.parametrize("meaning", [*DISCARDING, "threshold", "total", "regular", "lowest", "with_tax", "from"])
def test_meaning_covers_thirty_languages(meaning):
    languages = {key for side in SIDES for key, phrases in CUES.get(f"{meaning}.{side}", {}).items() if phrases}
    assert len(languages - {"all"}) >= 30


@pytest.mark.parametrize("section", ["related", "reviews", "description"])
def test_headings_cover_thirty_languages(section):
    assert len({key for key, phrases in SECTIONS[section].items() if phrases} - {"all"}) >= 30


@pytest.mark.parametrize("side", SIDES)
def test_no_phrase_has_two_meanings_on_one_side(side):
    lists = {name: phrases for name, phrases in CUES.items() if name.endswith(side)}
    assert clashes(lists) == set()


def test_no_heading_opens_two_kinds_of_section():
    assert clashes(SECTIONS) == set()


def test_a_clash_with_english_is_noticed():
    assert clashes({"a": {"en": ["Gift*"]}, "b": {"de": ["gift"]}}) == {("gift", "a", "b")}


@pytest.mark.parametrize("path", CUE_FILES, ids=lambda path: path.stem)
def test_file_holds_only_its_own_meaning_in_well_formed_phrases(path):
    lists = read_lists(path)
    assert lists and set(lists) <= {f"{path.stem}.{side}" for side in (*SIDES, "between", "counted", "alone")}
    phrases = [phrase for by_language in lists.values() for listed in by_language.values() for phrase in listed]
    # Neither could ever match: only a final star is a wildcard, and spaces around a slash are dropped from the text.
    assert [phrase for phrase in phrases if "*" in phrase[:-1] or "/ " in phrase or " /" in phrase] == []


def cues_of(language, line):
    page = Page(f'<html lang="{language}"><p>{line}</p>')
    (amount,) = page.amounts
    reader = CueReader(page)
    before = reader.before(amount.start, 0, amount.node)
    return before | reader.after(amount.stop, len(page.outline.text), before)[0]


@pytest.mark.parametrize(
    ("language", "line", "meaning"),
    [
        ("en", "You save: $5.00", "saving"),
        ("en", "Free shipping on orders over $50", "threshold"),
        ("en", "$0.25 / fl oz", "unit"),
        ("de", "zzgl. 0,25 € Pfand", "deposit"),
        ("de", "Versandkostenfrei ab 29 €", "threshold"),
        ("fr", "Frais de livraison : 4,90 €", "delivery"),
        ("es", "12 cuotas sin interés de $ 1.500", "instalment"),
        ("pt", "em até 10x de R$ 19,90", "instalment"),
        ("pl", "Najniższa cena z 30 dni przed obniżką: 99,00 zł", "lowest"),
        ("cs", "826 Kč bez DPH", "before_tax"),
        ("ru", "Цена по карте 990 ₽", "member"),
        ("el", "ΑΡΧΙΚΗ ΤΙΜΗ: 59,90 €", "regular"),
        ("tr", "500 TL VE ÜZERİ", "threshold"),
        ("hu", "9 990 Ft helyett", "regular"),
        ("ja", "中古 ¥1,200", "used"),
        ("ko", "적립금 500원", "points"),
        ("zh", "運費 NT$60", "delivery"),
        ("ar", "تمديد الضمان 99 ر.س", "add_on"),
    ],
)
def test_wording_gives_its_meaning(language, line, meaning):
    assert meaning in cues_of(language, line)


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "$19.99 free shipping"),
        ("en", "Free shipping $19.99"),
        ("en", "$19.99 shipping included"),
        ("en", "$19.99 save 20%"),
        ("en", "$19.99 plus tax"),
        ("en", "$19.99 each"),
        ("en", "Discount price $19.99"),
        ("de", "19,99 € zzgl. Versand"),
        ("de", "20% Rabatt 19,99 €"),
        ("de", "19,99 € / Stück"),
        ("pt", "1x de R$ 57,90"),
        ("ru", "Цена со скидкой 990 ₽/шт"),
        ("tr", "%20 indirim 99,90 TL"),
        ("ja", "送料無料 1,980円(税込)"),
        ("ko", "30% 할인 9,900원"),
    ],
)
def test_wording_leaves_the_ordinary_price_alone(language, line):
    assert cues_of(language, line) <= {"current", "pack", "with_tax", "cash"}
