"""Write the extractor's list of month names from Babel's CLDR data: python scripts/build_month_names.py"""

from pathlib import Path

from babel import Locale

from dealsift_core.shop_words import SHOP_WORDS

TARGET = Path(__file__).parent.parent / "services/extractor/dealsift_extractor/data/months.ini"


def month_names(language: str, month: int) -> list[str]:
    forms = Locale.parse(language).months["format"]
    names = (forms[width][month].lower().rstrip(".") for width in ("wide", "abbreviated"))
    return [name for name in dict.fromkeys(names) if not any(map(str.isdigit, name))]


def main() -> None:
    lines = ["# Written by scripts/build_month_names.py from the Unicode CLDR."]
    for month in range(1, 13):
        names = {language: month_names(language, month) for language in SHOP_WORDS.lists["buy"]}
        lines += [
            "",
            f"[{month}]",
            *(f"{language} = {' | '.join(found)}" for language, found in names.items() if found),
        ]
    TARGET.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
