from dataclasses import replace
from random import Random

import numpy as np
import pytest

from dealsift_classifier.em import log_likelihoods
from dealsift_classifier.examples import Example, feature_matrix
from dealsift_classifier.fitting import extend, fit, site_folds
from dealsift_classifier.lexicon import compile_lexicon
from dealsift_core.errors import MissingExtraError
from tests.support.shops import PROSE, needs_spacy, needs_wordnet

TOPICS = [[f"{topic}{n}" for n in range(150)] for topic in ("shop", "news")]


def examples(count, seed, *, noise=1):
    """Each has a few words of its class's topic and `noise` of the other's, and a site of its own."""
    chance = Random(seed)
    return [
        Example(
            {"words": {*chance.sample(TOPICS[n % 2], 6), *chance.sample(TOPICS[1 - n % 2], noise)}},
            n % 2,
            f"{seed}-{n}",
        )
        for n in range(count)
    ]


def chances(tally, tested, lexicon=None):
    model = tally.compile(lexicon or {})
    return np.array([model.probabilities(example.bags)[example.label] for example in tested])


def test_em_learns_words_that_no_label_shows():
    labelled, tested = examples(12, 1), examples(300, 2)
    unlabelled = [replace(example, label=None) for example in examples(600, 3)]
    plain, with_em = (fit(given, 2, {}).tally for given in (labelled, labelled + unlabelled))
    assert (chances(plain, tested) > 0.5).mean() < 0.85
    assert (chances(with_em, tested) > 0.5).mean() > 0.95


def test_held_out_probabilities_are_calibrated():
    given = examples(1500, 1, noise=4)
    held_out = fit(given, 2, {}).held_out
    right = held_out.argmax(axis=1) == [example.label for example in given]
    assert held_out.max(axis=1).mean() == pytest.approx(right.mean(), abs=0.02)


def test_served_weights_give_what_was_fitted():
    lexicon = {"sense": {word: word[:4] for topic in TOPICS for word in topic[:40]}}
    tally, tested = fit(examples(300, 1), 2, lexicon).tally, examples(20, 2)
    odds = np.full(len(tested), tally.bias[0])
    for feature, counts in tally.counts.items():
        likelihoods = log_likelihoods(np.array(list(counts.values())).T)
        raw = feature_matrix(tested, feature, list(counts), lexicon) @ (likelihoods[0] - likelihoods[1])
        odds += raw * tally.scales[feature][0][0]
    served = [tally.compile(lexicon).probabilities(example.bags)[0] for example in tested]
    assert served == pytest.approx(1 / (1 + np.exp(-odds)), abs=0.002)


def test_what_one_site_alone_says_is_not_kept():
    own = [Example({"words": {"shopname", "shop1"}}, 0, "one") for _ in range(50)]
    assert "shopname" not in fit(examples(100, 1) + own, 2, {}).tally.counts["words"]


def test_no_site_is_on_both_sides_of_a_fold():
    given = [replace(example, site=f"site{n % 11}") for n, example in enumerate(examples(100, 1))]
    folds = site_folds(given)
    assert sorted(row for _, unseen in folds for row in unseen) == list(range(100))
    for known, unseen in folds:
        assert {given[row].site for row in known}.isdisjoint(given[row].site for row in unseen)


def test_a_site_with_one_class_does_not_teach_its_template():
    base = fit(examples(300, 1), 2, {}).tally
    own = [Example({"words": {"template", *each.bags["words"]}}, each.label, "mine") for each in examples(30, 2)]
    assert "template" not in extend(base, own[::2], {}).counts["words"]
    assert "template" in extend(base, own, {}).counts["words"]


@needs_spacy
@needs_wordnet
def test_the_lexicon_holds_each_words_usual_tags():
    lexicon = compile_lexicon([(PROSE, f"site{n}") for n in range(4)] + [("A rare giraffe.", "site0")])
    assert (lexicon["entity"]["london"], lexicon["entity"]["january"]) == ("place", "date")
    assert lexicon["part_of_speech"]["promised"] == "VERB"
    assert (lexicon["sense"]["bridge"], lexicon["sense"]["residents"]) == ("noun.artifact", "noun.person")
    assert "giraffe" not in lexicon["part_of_speech"]


@needs_spacy
def test_missing_wordnet_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(MissingExtraError, match="wordnet-base"):
        compile_lexicon([])
