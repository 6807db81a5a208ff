"""How the cost of a listing grows: the CPU time for 5,000 cards over that for 500, in each layout.

python benchmarks/listing_scale.py
"""

import gc
import time

import dealsift

SIZES = 500, 5000
RUNS = 3
LINK = "<a href='/p/{n}'>{name}</a>"
CARD = f"<li class='tile'><a href='/p/{{n}}'><img src='/{{n}}.jpg'></a><h3>{LINK}</h3>{{price}}</li>"
LAYOUTS = {
    "grid": ("<ul>{}</ul>", CARD, None),
    "rows of four": ("<ul class='row'>{}</ul>", CARD, 4),
    "table": ("<table>{}</table>", f"<tr><td>{LINK}</td><td>{{price}}</td></tr>", None),
    "dl": ("<dl>{}</dl>", f"<dt>{LINK}</dt><dd>{{price}}</dd>", None),
    "flat run": ("<div>{}</div>", f"<h3>{LINK}</h3><p>Made to last.</p><p>{{price}}</p>", None),
    "loose text": ("<div>{}</div>", f"{LINK} ${{n}}.50<br>", None),
}


def listing(layout: str, size: int) -> bytes:
    wrapper, template, per_row = LAYOUTS[layout]
    cards = [
        template.format(
            n=n,
            name=f"Kettle {str(n).translate(str.maketrans('0123456789', 'abcdefghij'))}",
            price=f"<span>${n}.50</span>" if n % 3 else f"<s>${n + 5}.00</s><span>${n}.50</span>",
        )
        for n in range(1, size + 1)
    ]
    step = per_row or size
    rows = (wrapper.format("".join(cards[at : at + step])) for at in range(0, size, step))
    return f"<html lang=en><title>Kettles</title><h1>Kettles</h1>{''.join(rows)}".encode()


def cost(layout: str, size: int) -> float:
    html, times = listing(layout, size), []
    for _ in range(RUNS):
        gc.collect()
        start = time.process_time()
        found = len(dealsift.analyze(html, url="https://shop.example/kettles", kind="listing").products)
        times.append(time.process_time() - start)
        if found != size:
            raise SystemExit(f"{layout}: found {found} of {size} products")
    return 1000 * min(times)


if __name__ == "__main__":
    print(f"{'layout':14}{SIZES[0]:>7} cards{SIZES[1]:>7} cards  ratio")
    for layout in LAYOUTS:
        small, large = (cost(layout, size) for size in SIZES)
        print(f"{layout:14}{small:10.0f} ms{large:10.0f} ms{large / small:7.1f}")
