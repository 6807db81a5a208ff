"""Reading an installed WordNet 3.0 database with NLTK. Only training imports this."""

import io
import os
import warnings
from pathlib import Path
from typing import IO

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from dealsift_core.errors import MissingExtraError

_DEBIAN_FOLDER = "/usr/share/wordnet"
# WordNet's sense classes, in the order of their numbers. Debian's package leaves out the file that lists them.
_SENSE_CLASSES = """adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
    noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive
    noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation
    noun.shape noun.state noun.substance noun.time verb.body verb.change verb.cognition verb.communication
    verb.competition verb.consumption verb.contact verb.creation verb.emotion verb.motion verb.perception
    verb.possession verb.social verb.stative verb.weather adj.ppl"""
_WORDNET_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class WordNet(WordNetCorpusReader):  # type: ignore[misc]
    def __init__(self) -> None:
        folder = Path(os.environ.get("WNSEARCHDIR") or _DEBIAN_FOLDER).resolve()
        if not (folder / "data.noun").is_file():
            raise MissingExtraError(
                f"no WordNet database in {folder}: install it (`apt-get install wordnet-base`), "
                "or set WNSEARCHDIR to the folder that holds data.noun"
            )
        if str(folder) not in nltk.data.path:
            nltk.data.path.append(str(folder))  # NLTK opens no file outside these folders.
        with warnings.catch_warnings(action="ignore"):  # That there are no translations.
            super().__init__(str(folder), None)

    def open(self, file: str) -> IO[str]:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} {name} 0\n" for number, name in enumerate(_SENSE_CLASSES.split())))
        return super().open(file)  # type: ignore[no-any-return]

    def map_wn(self, version: str = "") -> None:
        """NLTK would look for a downloaded copy, to map this one's numbers to."""

    def sense_class(self, word: str, part_of_speech: str) -> str | None:
        """The class of the word's commonest sense as that part of speech, such as `noun.artifact`."""
        part = _WORDNET_PARTS.get(part_of_speech)
        senses = self.synsets(word, part) if part else []
        return senses[0].lexname() if senses else None
