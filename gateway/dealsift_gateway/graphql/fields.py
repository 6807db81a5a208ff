"""What the schema's modules share: descriptions, paging and a mutation's errors."""

from collections.abc import Callable
from dataclasses import MISSING
from typing import Annotated, Any, TypeVar, cast

import strawberry

from dealsift_core.errors import InvalidInputError

MAX_PAGE_SIZE = 100
Resolver = TypeVar("Resolver", bound=Callable[..., object])


def described(description: str, default: object = MISSING, **options: Any) -> Any:
    return strawberry.field(description=description, default=default, **options)


def resolved(description: str) -> Callable[[Resolver], Resolver]:
    """`strawberry.field` as a decorator that mypy can follow."""
    return cast(Callable[[Resolver], Resolver], described(description))


def about(description: str) -> Any:
    return strawberry.argument(description=description)


First = Annotated[int, about(f"How many, up to {MAX_PAGE_SIZE}.")]
After = Annotated[str | None, about("The `endCursor` of the page before.")]


def page_size(count: int) -> int:
    if not 0 < count <= MAX_PAGE_SIZE:
        raise InvalidInputError(f"a page holds 1 to {MAX_PAGE_SIZE} items, not {count}; REST gives more at once")
    return count


@strawberry.type(description="Why a mutation did nothing.")
class MutationError:
    code: str = described("Stable, for programs.")
    message: str = described("The cause, for people.")
