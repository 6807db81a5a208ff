"""Reading the cards of a listing. Cards of one template vote on which slot holds each field."""

from dealsift_extractor.listing.reader import read_listing

__all__ = ["read_listing"]
