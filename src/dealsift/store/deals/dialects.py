"""Where a search's SQL differs between the two databases."""

from sqlalchemy import Connection

from dealsift.store.deals.stretches import Clauses
from dealsift.store.deals.tables import FULL_TEXT


class Sqlite:
    # A search's statements must see one state of the database.
    opening = "BEGIN"
    counts_matches_cheaply = True
    has_term = "instr(terms, {}) > 0"
    matches = f"{FULL_TEXT} WHERE {FULL_TEXT} MATCH :match"
    matching_deals = f"{FULL_TEXT} CROSS JOIN deals ON id = {FULL_TEXT}.rowid WHERE {FULL_TEXT} MATCH :match"
    deals_by_index = "deals INDEXED BY {}"

    def match(self, clauses: Clauses) -> str:
        return " AND ".join("(" + " OR ".join(f'"{term}"' for term in clause) + ")" for clause in clauses)


class Postgres:
    # The planner takes columns to be independent, which in crawled data they never are. With pages free and sorts
    # dear, it can only pick the tightest index that has the order.
    opening = (
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL jit = off; SET LOCAL enable_seqscan = off;"
        "SET LOCAL enable_sort = off; SET LOCAL random_page_cost = 0; SET LOCAL seq_page_cost = 0;"
        "SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL plan_cache_mode = force_custom_plan"
    )
    counts_matches_cheaply = False
    has_term = "strpos(terms, {}) > 0"
    matches = "deals WHERE array_to_tsvector(string_to_array(btrim(terms), ' ')) @@ CAST(:match AS tsquery)"
    matching_deals = matches
    deals_by_index = "deals"

    def match(self, clauses: Clauses) -> str:
        return " & ".join("(" + " | ".join(f"'{term}'" for term in clause) + ")" for clause in clauses)


def dialect_of(connection: Connection) -> Sqlite | Postgres:
    return Sqlite() if connection.dialect.name == "sqlite" else Postgres()
