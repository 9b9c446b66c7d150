"""Puts the data, the styles and the scripts of `web/` into one page that loads nothing."""

import json
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template

from jrcnorm.display.contents import Contents
from jrcnorm.spelling.sounds import letter_table

# They run in this order, in one scope.
_SCRIPTS = (
    "dom corpus spelling search route corrections chart excerpts dialogs entity entities articles check app"
)
_STYLES = "base frame views narrow"
_LETTER_TABLES = ("latin", "sounds", "classes", "other_classes")


def page(contents: Contents) -> bytes:
    style = "\n".join(_source(f"{name}.css") for name in _STYLES.split())
    script = '"use strict";\n' + "\n".join(_source(f"{name}.js") for name in _SCRIPTS.split())
    letters = {name: letter_table(name) for name in _LETTER_TABLES}
    # With no "<" in it, nothing in a text can end the element. Half a surrogate pair becomes a question mark.
    data = json.dumps(contents | {"letters": letters}, ensure_ascii=False, separators=(",", ":"))
    data = data.replace("<", r"\u003c").encode(errors="replace").decode()
    html = Template(_source("page.html")).substitute(
        style=style,
        style_digest=_digest(style),
        script=script,
        script_digest=_digest(script),
        data=data,
        data_digest=_digest(data),
    )
    return html.encode()


def _source(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return b64encode(sha256(source.encode()).digest()).decode()
