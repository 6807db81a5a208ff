"""A product's fields other than its name and price."""

from dealsift_core.markup import text_at
from dealsift_core.records import Product
from dealsift_extractor.subject import Subject


def read_fields(subject: Subject, price_node: int | None) -> Product:
    return Product(sku=next((sku for product in subject.marked if (sku := text_at(product.item, "sku"))), None))
