"""Everything about a detail page's product but its name and its price, one field to a module."""

from dealsift_core.records import Product
from dealsift_extractor.fields.availability import read_availability
from dealsift_extractor.fields.brand import read_brand
from dealsift_extractor.fields.buy_box import BuyBox
from dealsift_extractor.fields.gtin import read_gtin
from dealsift_extractor.fields.image import read_image
from dealsift_extractor.fields.labelled import find_labelled
from dealsift_extractor.fields.properties import read_properties
from dealsift_extractor.fields.rating import read_rating
from dealsift_extractor.fields.sku import read_sku
from dealsift_extractor.fields.valid_until import read_valid_until
from dealsift_extractor.fields.variants import read_variants
from dealsift_extractor.subject import Subject


def read_fields(subject: Subject, price_node: int | None) -> Product:
    box = BuyBox(subject, price_node)
    labelled = find_labelled(subject, box)
    gtin = read_gtin(subject, labelled)
    variants = read_variants(subject, box)
    return Product(
        availability=read_availability(subject, box, variants),
        sku=read_sku(subject, box, labelled) or gtin,
        brand=read_brand(subject, labelled),
        gtin=gtin,
        image=read_image(subject, box),
        rating=read_rating(subject, box),
        valid_until=read_valid_until(subject, labelled),
        variants=variants,
        properties=read_properties(subject, labelled),
    )
