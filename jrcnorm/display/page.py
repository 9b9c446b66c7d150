from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from typing import IO

from jrcnorm.display.entities import EntityTable
from jrcnorm.mention import TYPES

_STYLE = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
_SCRIPT = files(__package__).joinpath("search.js").read_text(encoding="utf-8")


def fragment(table: EntityTable, articles: Iterable[str]) -> Iterator[str]:
    """It has no element ids and styles only itself, so that a notebook can hold many."""
    counts = f"Articles: {table.articles:,} · Mentions: {table.mentions:,} · Entities: {len(table):,}"
    legend = "".join(
        f'<button type="button" class="jn-type" data-type="{kind}" aria-pressed="false">{kind}</button>'
        for kind in TYPES
    )
    # The last two classes keep a notebook's MathJax from typesetting what stands between dollar signs.
    yield (
        f'<div class="jrcnorm tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>\n'
        '<div class="jn-bar"><input type="search" placeholder="Search names and ids" '
        f'aria-label="Search names and ids" autocomplete="off"><span>{legend}</span>'
        f'<span class="jn-counts">{counts}</span><output></output></div>\n'
        '<div class="jn-panes"><section class="jn-articles" aria-label="Articles">\n'
    )
    yield from articles
    yield '</section><section class="jn-entities" aria-label="Entities">'
    yield from table.html()
    yield f"</section></div><script>{_SCRIPT}</script></div>\n"


def write_page(table: EntityTable, articles: Iterable[str], output: IO[bytes]) -> None:
    policy = f"default-src 'none'; style-src {_allowed(_STYLE)}; script-src {_allowed(_SCRIPT)}"
    output.write(
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "<title>Names found by jrcnorm</title></head><body>\n".encode()
    )
    for piece in fragment(table, articles):
        output.write(encoded(piece))
    output.write(b"</body></html>\n")


def encoded(html: str) -> bytes:
    """Half a surrogate pair, which UTF-8 cannot hold, becomes a question mark."""
    return html.encode(errors="replace")


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
