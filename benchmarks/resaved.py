"""The share of real pages that give the same kind, products and next page when they are saved another way.

python -m benchmarks.resaved CORPUS [--every N] [--errors]
"""

from collections import Counter
from pathlib import Path

from benchmarks.harness.options import option_parser
from tests.support.resaving import WAYS, differences, train_pages


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--errors", action="store_true")
    arguments = parser.parse_args()
    pages, changed = 0, Counter[str]()
    for name, html, url in train_pages(arguments.corpus, arguments.every):
        pages += 1
        for way, difference in differences(html, url).items():
            changed[way] += 1
            if arguments.errors:
                print(f"{name}, {way}: {difference[:300]}")
    for way in WAYS:
        print(f"{way:32}{pages - changed[way]:5} of {pages}")


if __name__ == "__main__":
    main()
