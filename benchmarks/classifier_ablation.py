"""What each part of the classifier earns, by cross-validation by site on a train split.

    python -m benchmarks.classifier_ablation LABELLED

These are the Naive Bayes models alone. `dealsift evaluate --cross-validate` scores the whole analysis.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from sklearn.metrics import accuracy_score, f1_score, log_loss

from benchmarks.harness.options import option_parser
from dealsift.settings import Settings
from dealsift.training.labels import read_labelled
from dealsift.training.lessons import BLOCK_CLASSES, KINDS, Lesson, block_examples, page_examples
from dealsift.training.trainer import Trainer
from dealsift_classifier.examples import Example
from dealsift_classifier.fitting import fit, site_folds
from dealsift_classifier.knowledge import Knowledge
from dealsift_classifier.lexicon import Lexicon

FEW = (17, 6, 17)
"""Labelled pages of each kind, in about the corpus's proportions."""
DRAWS = 3

Split = tuple[list[Example], list[Example]]
Folds = list[tuple[list[Lesson], list[Lesson]]]


def labelled(examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if example.label is not None]


def unlabelled(examples: Sequence[Example]) -> list[Example]:
    return [replace(example, label=None) for example in examples]


def whole_pages(lessons: Sequence[Lesson]) -> list[Example]:
    return [lesson.page for lesson in lessons]


def few_labels(folds: Folds, examples_of: Callable[[Sequence[Lesson]], list[Example]], *, em: bool) -> Iterator[Split]:
    """The labels of a few pages; with EM, the fold's other training pages too, without theirs."""
    for draw in range(DRAWS):
        for known, unseen in folds:
            chosen = [
                lesson
                for label, count in enumerate(FEW)
                for lesson in Random(draw).sample([each for each in known if each.page.label == label], count)
            ]
            files = {lesson.saved.file for lesson in chosen}
            rest = [lesson for lesson in known if lesson.saved.file not in files] if em else []
            yield labelled(examples_of(chosen)) + unlabelled(examples_of(rest)), examples_of(unseen)


def without(splits: list[Split], *bags: str) -> list[Split]:
    def stripped(examples: list[Example]) -> list[Example]:
        return [replace(each, bags={**each.bags, **dict.fromkeys(bags, ())}) for each in examples]

    return [(stripped(known), stripped(unseen)) for known, unseen in splits]


def report(name: str, splits: Sequence[Split], classes: int, lexicon: Lexicon) -> None:
    labels, chances = [], []
    for known, unseen in splits:
        model = fit(known, classes, lexicon).tally.compile(lexicon)
        labels += [example.label for example in labelled(unseen)]
        chances += [model.probabilities(example.bags) for example in labelled(unseen)]
    truth, odds = np.array(labels), np.array(chances)
    deal_f1 = f1_score(truth < classes - 1, odds[:, -1] < 0.5)
    accuracy = accuracy_score(truth, odds.argmax(axis=1))
    print(f"| {name} | {deal_f1:.3f} | {accuracy:.3f} | {log_loss(truth, odds):.3f} |", flush=True)


def report_features(name: str, splits: list[Split], classes: int, lexicon: Lexicon) -> None:
    report(f"{name}: as shipped", splits, classes, lexicon)
    report(f"{name}: no entity, part-of-speech or sense features", splits, classes, {})
    report(f"{name}: no English words at all", without(splits, "words"), classes, {})


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("labelled", type=Path, nargs="+")
    lessons = Trainer(Settings()).study(read_labelled(parser.parse_args().labelled, "train"))
    lexicon, kinds, verdicts = Knowledge.shipped().lexicon, len(KINDS), len(BLOCK_CLASSES)
    folds = [([lessons[n] for n in a], [lessons[n] for n in b]) for a, b in site_folds(whole_pages(lessons))]
    print("| Model | Deal F1 | Accuracy | Log loss |\n|---|---|---|---|")

    pages = [(page_examples(known), whole_pages(unseen)) for known, unseen in folds]
    report("Pages, 40 labels: NB", list(few_labels(folds, whole_pages, em=False)), kinds, lexicon)
    report("Pages, 40 labels: NB with EM", list(few_labels(folds, whole_pages, em=True)), kinds, lexicon)
    report("Pages, all labels: NB", [(labelled(known), unseen) for known, unseen in pages], kinds, lexicon)
    both = [(known + unlabelled(unseen), unseen) for known, unseen in pages]
    report("Pages, all labels: NB with EM on the judged pages, unlabelled", both, kinds, lexicon)
    report_features("Pages", pages, kinds, lexicon)
    report("Pages: no words or concepts", without(pages, "words", "concepts"), kinds, {})

    foreign = [
        (
            page_examples([each for each in known if each.language == "en"]),
            whole_pages([each for each in unseen if each.language != "en"]),
        )
        for known, unseen in folds
    ]
    report("Pages not in English, from English pages alone", foreign, kinds, lexicon)
    report("Pages not in English, from English pages alone: no concepts", without(foreign, "concepts"), kinds, lexicon)

    blocks = [(block_examples(known), block_examples(unseen)) for known, unseen in folds]
    report("Blocks, 40 labelled pages: NB", list(few_labels(folds, block_examples, em=False)), verdicts, lexicon)
    report("Blocks, 40 labelled pages: NB with EM", list(few_labels(folds, block_examples, em=True)), verdicts, lexicon)
    report("Blocks, all labels: NB", [(labelled(known), unseen) for known, unseen in blocks], verdicts, lexicon)
    report_features("Blocks", blocks, verdicts, lexicon)


if __name__ == "__main__":
    main()
