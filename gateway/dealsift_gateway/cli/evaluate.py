"""`dealsift evaluate`: a model's figures on labelled pages, site by site."""

import json
from dataclasses import astuple, replace
from pathlib import Path

import click

from dealsift.settings import Settings
from dealsift_core.errors import InvalidInputError
from dealsift_gateway.cli.terminal import tell
from dealsift_gateway.cli.train import LABELLED, PATH, train_extra

_FIGURES = ("pages", "wrong kinds", "deal F1", "3-way accuracy", "Brier", "price F1")


@click.command(epilog=LABELLED)
@click.argument("labelled", nargs=-1, required=True, type=PATH)
@click.option("--model", type=PATH, help="A folder that `train` wrote.  [default: DEALSIFT_MODEL, or the shipped one]")
@click.option("--split", help="Leave out rows that name another split.  [default: dev; train with --cross-validate]")
@click.option("--cross-validate", is_flag=True, help="Judge each site with models fitted from scratch on the others.")
@click.option("--totals", is_flag=True, help="Leave out the figures of each site.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON in place of a table.")
def evaluate(
    labelled: tuple[Path, ...], model: Path | None, split: str | None, cross_validate: bool, totals: bool, as_json: bool
) -> None:
    """Score a model on labelled pages, site by site."""
    from rich.console import Console

    from dealsift.serialization import to_data
    from dealsift.training.evaluation import judge_pages, score, score_by_site
    from dealsift.training.labels import read_labelled
    from dealsift_gateway.cli.table import print_table

    if model and cross_validate:
        raise InvalidInputError("--cross-validate fits models of its own, so it takes no --model")
    # The model under test is the one on this machine, whatever services are configured.
    settings = replace(Settings.from_env(), classifier_url=None, segmenter_url=None, extractor_url=None)
    pages = read_labelled(labelled, split or ("train" if cross_validate else "dev"))
    if cross_validate:
        with train_extra():
            from dealsift.training import cross_validation
            from dealsift.training.trainer import Trainer
        outcomes = list(cross_validation.cross_validate(Trainer(settings, tell), pages))
    else:
        outcomes = list(judge_pages(pages, replace(settings, model=model or settings.model)))

    total, sites = score(outcomes), {} if totals else score_by_site(outcomes)
    if as_json:
        print(json.dumps({"total": to_data(total), "sites": {site: to_data(each) for site, each in sites.items()}}))
        return
    # The worst sites stand last, beside the total, where a long table leaves them on the screen.
    scores = [*sorted(sites.items(), key=lambda entry: entry[1].wrong_kinds), ("all sites", total)]
    rows = [(site, *(f"{x:.3f}" if isinstance(x, float) else x for x in astuple(each))) for site, each in scores]
    print_table(Console(), ("site", *_FIGURES), rows, numbers=_FIGURES, styles=[""] * len(sites) + ["bold"])
