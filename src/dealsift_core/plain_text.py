"""Text files, decoded as a browser would decode them."""

from turbohtml.detect import detect


def decode_text(data: bytes) -> str:
    return data.decode(detect(data).codec or "utf-8").removeprefix("\ufeff")
