"""The schema. `python -m dealsift_gateway.graphql.schema` prints it, for schema.graphql."""

from decimal import Decimal

import strawberry
from graphql import GraphQLError
from pydantic import TypeAdapter, ValidationError
from strawberry.schema.config import StrawberryConfig
from strawberry.types import ExecutionContext

from dealsift.serialization import decimal_string
from dealsift_gateway.graphql.limits import QueryLimits
from dealsift_gateway.graphql.query import Query
from dealsift_gateway.rest.inputs import Amount

_AMOUNT = TypeAdapter[Decimal](Amount)


def _parse_amount(value: object) -> Decimal:
    try:
        return _AMOUNT.validate_python(value)
    except ValidationError as error:
        raise GraphQLError(error.errors()[0]["msg"]) from None


class _Schema(strawberry.Schema):
    def process_errors(self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None) -> None:
        """The endpoint logs our own faults. The default logs every caller's mistake too, with a traceback."""


_DECIMAL = strawberry.scalar(
    name="Decimal",
    description='An exact number, written as a string such as "19.90".',
    serialize=decimal_string,
    parse_value=_parse_amount,
)
schema = _Schema(Query, extensions=[QueryLimits], config=StrawberryConfig(scalar_map={Decimal: _DECIMAL}))

if __name__ == "__main__":
    print(schema)
