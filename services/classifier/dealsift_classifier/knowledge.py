"""All that the classifier has learned, in the form that further training adds to."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from dealsift_classifier.bayes import write_json
from dealsift_classifier.lexicon import Lexicon
from dealsift_classifier.service import BLOCK_WEIGHTS, PAGE_WEIGHTS, SHIPPED
from dealsift_classifier.tally import Tally

_COUNTS = "counts.json"


@dataclass(frozen=True, slots=True)
class Knowledge:
    pages: Tally
    blocks: Tally
    lexicon: Lexicon

    @classmethod
    def shipped(cls) -> Self:
        stored = json.loads((SHIPPED / _COUNTS).read_bytes())
        return cls(Tally(**stored["pages"]), Tally(**stored["blocks"]), stored["lexicon"])

    def save_counts(self, folder: Path) -> None:
        write_json(folder / _COUNTS, asdict(self))

    def save_weights(self, folder: Path) -> None:
        self.pages.compile(self.lexicon).save(folder / PAGE_WEIGHTS)
        self.blocks.compile(self.lexicon).save(folder / BLOCK_WEIGHTS)
