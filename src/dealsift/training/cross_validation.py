"""Judging each page with models that were fitted without its site."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from dealsift.training.evaluation import Outcome, judge_pages
from dealsift.training.labels import SavedPage
from dealsift.training.output import new_model
from dealsift.training.trainer import Trainer, check_enough
from dealsift_classifier.fitting import site_folds
from dealsift_classifier.knowledge import Knowledge


def cross_validate(trainer: Trainer, pages: Sequence[SavedPage]) -> Iterator[Outcome]:
    lessons = trainer.study(pages)
    check_enough(lessons)
    lexicon = Knowledge.shipped().lexicon  # It is compiled without labels, so it gives none away.
    for number, (known, unseen) in enumerate(site_folds([lesson.page for lesson in lessons]), 1):
        trainer.report(f"fold {number}")
        with TemporaryDirectory() as model:
            with new_model(Path(model)) as folder:
                trainer.fit_afresh([lessons[row] for row in known], lexicon, folder)
            yield from judge_pages((pages[row] for row in unseen), replace(trainer.settings, model=Path(model)))
