"""Which of a page's products the crawl has met before.

This steers the crawl between checkpoints. What is reported goes by the deal store's own, finer identity.
"""

from dealsift.crawl.events import Findings, Found
from dealsift.crawl.link_tokens import product_address


class Novelty:
    def __init__(self) -> None:
        # Hashes, as a catalogue may have millions.
        self._identities: set[int] = set()
        self._addresses: set[int] = set()
        self._listings: set[int] = set()

    def __len__(self) -> int:
        return len(self._identities)

    def take_new(self, findings: Findings) -> list[Found]:
        new = []
        for product in findings.products:
            # A product's own page often names it at more length than its card.
            is_known = findings.is_detail and hash(product.address) in self._addresses
            if not is_known and (identity := hash(product.identity)) not in self._identities:
                self._identities.add(identity)
                self._addresses.add(hash(product.address))
                new.append(product)
        return new

    def take_listing(self, findings: Findings) -> bool:
        """Whether the page lists a set of products that no earlier page did."""
        listed = hash(frozenset(product.identity for product in findings.products))
        is_unseen = bool(findings.products) and not findings.is_detail and listed not in self._listings
        if is_unseen:
            self._listings.add(listed)
        return is_unseen

    def is_known_product(self, url: str) -> bool:
        return hash(product_address(url)) in self._addresses
