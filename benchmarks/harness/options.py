"""A benchmark's command line."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path


def option_parser(description: str | None, *, with_pages: bool = False) -> ArgumentParser:
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    if with_pages:
        parser.add_argument("corpus", type=Path, help="the labelled corpus, or any folder of saved pages")
    return parser
