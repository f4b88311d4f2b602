"""What the IPTC block says, as Picasa, Photoshop and press tools write it."""

from . import text
from .blocks import Datasets
from .dates import parse_date
from .tags import Tags

CHARACTER_SET, UTF_8 = (1, 90), b"\x1b%G"
TITLE, KEYWORDS, DATE, TIME, CAPTION = (2, 5), (2, 25), (2, 55), (2, 60), (2, 120)


def read_iptc(datasets: Datasets) -> Tags:
    def values(key: tuple[int, int]) -> list[str]:
        found = datasets.get(key)
        entries = filter(None, found if isinstance(found, list) else [found])
        if datasets.get(CHARACTER_SET) == UTF_8:
            return [entry.decode("utf-8", "replace") for entry in entries]
        return [text.undeclared(entry) for entry in entries]

    return Tags(
        "iptc",
        taken=parse_date("T".join(values(DATE) + values(TIME))) if DATE in datasets else None,
        caption=text.caption(*values(CAPTION), *values(TITLE)),
        keywords=text.lines(values(KEYWORDS)),
    )
