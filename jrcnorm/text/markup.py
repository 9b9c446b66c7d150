"""Scraped text: character references read as their characters, and markup holds no names."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

_ELEMENTS = {
    "": "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr noindex o:p q s samp small span strike "
    "strong time tt u var wbr",
    " ": "img sub sup",
    "\n": "br",
    "\n\n": "article aside blockquote body button caption center dd div dl dt figcaption figure footer form h1 h2 "
    "h3 h4 h5 h6 head header hr html iframe label li main nav ol option p pre section table tbody td th thead title "
    "tr ul",
}
_READ_AS = {name: read_as for read_as, names in _ELEMENTS.items() for name in names.split()}
# What stands between these and their closing marks is no text.
_CLOSINGS = {
    name: re.compile(closing, re.IGNORECASE)
    for name, closing in {"!--": "-->", "script": r"</script\s*>", "style": r"</style\s*>"}.items()
}
_TAG = re.compile(
    r"<(?:(?P<comment>!--)|!\[CDATA\[|[!?][a-zA-Z][^<>]*+>"
    r"""|(?P<closes>/)?(?P<name>[a-zA-Z][a-zA-Z0-9:_-]*+)(?P<rest>/|\s(?:=\s*"[^"<]*+"|=\s*'[^'<]*+'|[^<>])*+)?>)|\]\]>"""
)
# Scrapers often escape twice, and drop the semicolon of the commonest references.
_REFERENCE = re.compile(
    r"&(?:amp;){0,3}(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z][a-zA-Z0-9]{1,31};|nbsp|quot|[lr]aquo)"
)


def tags(text: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch of markup, with what is read in its place. A word in angle brackets, "<Praha>", is text."""
    closed = {tag["name"].lower() for tag in _TAG.finditer(text) if tag["closes"]}
    unclosed, position = set(), 0
    while tag := _TAG.search(text, position):
        name, rest, position = (tag["name"] or tag["comment"] or "").lower(), tag["rest"] or "", tag.end()
        if name in _CLOSINGS and not tag["closes"]:
            # Without its closing mark it hides nothing, or the rest of the text would be lost.
            if name not in unclosed and (closing := _CLOSINGS[name].search(text, position)):
                position = closing.end()
            else:
                unclosed.add(name)
            yield tag.start(), position, "" if tag["comment"] else " "
        elif name in _READ_AS and ("=" in rest or len(rest.split()) < 2):
            yield tag.start(), position, _READ_AS[name]
        elif not name or name in closed or "=" in rest or rest.endswith("/"):
            yield tag.start(), position, "\n\n"


def references(text: str) -> Iterator[tuple[int, int, str]]:
    for reference in _REFERENCE.finditer(text):
        name = reference[1]
        if name in html5 or name[0] == "#":
            yield *reference.span(), html.unescape("&" + name)
        elif reference.start(1) > reference.start() + 1:
            yield reference.start(), reference.start(1), "&"
