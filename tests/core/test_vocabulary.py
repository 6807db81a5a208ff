import pytest

from dealsift_core.vocabulary import Vocabulary


@pytest.fixture
def vocabulary(tmp_path):
    lists = "[yes]\nen = in stock | avail*\nja = 在庫あり\ntr = kırmızı\n"
    lists += "[no]\nall = n/a\nen = not in stock |\n  available soon\n"
    (tmp_path / "words.ini").write_text(lists, "utf-8")
    return Vocabulary(tmp_path / "words.ini")


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("IN\tSTOCK", {"yes"}),
        ("Not in stock", {"no"}),
        ("Availability", {"yes"}),
        ("Available soon", {"no"}),
        ("unavailable within stockings", set()),
        ("商品は在庫ありです", {"yes"}),
        ("KIRMIZI", {"yes"}),
    ],
)
def test_the_longest_whole_phrase_wins(vocabulary, text, meanings):
    assert vocabulary.matcher(frozenset({"en", "ja", "tr"})).meanings(text) == meanings


def test_only_the_languages_asked_for_and_all_apply(vocabulary):
    assert vocabulary.matcher(frozenset({"ja"})).meanings("in stock, n/a") == {"no"}
