"""The spaCy component. spaCy finds it by its entry point: `nlp.add_pipe("jrcnorm")`."""

import filecmp
import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, load_config

from jrcnorm.errors import NOTICES
from jrcnorm.files.opening import is_url
from jrcnorm.mention import Mention
from jrcnorm.normalizer import Normalizer
from jrcnorm.storage.arrays import MANIFEST, check_format, loading, read_manifest

FORMAT_VERSION = 1

# The attributes of `ent._`, and the fields of Mention that fill them.
_EXTENSIONS = {"lemma": "lemma", "lemma_score": "score", "entity_id": "entity_id"}
_NO_NAMES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
_FOLDER_OPTIONS = ("learned", "classifier", "data")

for _extension in _EXTENSIONS:
    if not Span.has_extension(_extension):
        Span.set_extension(_extension, default=None)


@Language.factory(
    "jrcnorm", assigns=["doc.ents", "token.ent_kb_id", *(f"span._.{name}" for name in _EXTENSIONS)]
)
def make_component(
    nlp: Language,
    name: str,
    lang: str | None = None,
    overwrite_ents: bool = False,
    names: list[str] | str | None = None,
    block: list[str] | str | None = None,
    listed_only: bool = False,
    list_threshold: float | None = None,
    learned: str | None = None,
    preset: str | None = None,
    threshold: float | None = None,
    classifier: str | None = None,
    data: str | None = None,
    lemmas: bool = False,
) -> "NameComponent":
    return NameComponent(
        lang or str(nlp.lang),
        overwrite_ents,
        lemmas,
        names=names,
        block=block or [],
        listed_only=listed_only,
        list_threshold=list_threshold,
        learned=learned,
        preset=preset,
        threshold=threshold,
        classifier=classifier,
        data=data,
    )


class NameComponent:
    """Gives a doc's entities their base form and id. Where nothing has set entities, it finds them."""

    def __init__(self, lang: str, overwrite_ents: bool, lemmas: bool = False, **options: Any) -> None:
        self._lang, self._overwrite_ents, self._configured = lang, overwrite_ents, options
        self._options: dict[str, Any] = options | {"names": _listed(options.get("names"))}
        self._lemmas = lemmas
        self._normalizer: Normalizer | None = None

    @property
    def normalizer(self) -> Normalizer:
        """Built late: spacy.load makes the component before it says where the saved name lists are."""
        if self._normalizer is None:
            self._normalizer = Normalizer(self._lang, **self._options)
        return self._normalizer

    def __call__(self, doc: Doc) -> Doc:
        [doc] = self.pipe([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        remaining = iter(docs)
        while batch := list(islice(remaining, batch_size)):
            bare: list[Doc] = []
            labelled: list[Doc] = []
            for doc in batch:
                (bare if self._overwrite_ents or not doc.has_annotation("ENT_IOB") else labelled).append(doc)
            for doc, mentions in zip(bare, self.normalizer.pipe(doc.text for doc in bare), strict=True):
                _set_entities(doc, mentions)
            self._normalize_entities(labelled)
            if self._lemmas:
                self._lemmatize(batch)
            yield from batch

    def _lemmatize(self, docs: list[Doc]) -> None:
        spans = ((doc.text, [(t.idx, t.idx + len(t)) for t in doc if not t.is_space]) for doc in docs)
        answers = chain.from_iterable(self.normalizer.pipe_tokens(spans))
        for token in chain(*docs):
            token.lemma_, pos = (token.text, "SPACE") if token.is_space else next(answers)[3:5]
            token.pos_ = token.pos_ or pos

    def _normalize_entities(self, docs: list[Doc]) -> None:
        names = [[entity for entity in doc.ents if entity.label_.upper() not in _NO_NAMES] for doc in docs]
        mentions = self.normalizer.pipe_spans(zip([doc.text for doc in docs], names, strict=True))
        for entity, mention in zip(chain(*names), chain(*mentions), strict=True):
            _annotate(entity, mention)
            if not entity.kb_id:
                for token in entity:
                    token.ent_kb_id_ = mention.entity_id

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Saves copies of the name lists and folders, so that the pipeline needs nothing beside it."""
        folder = Path(path)
        # The sources may lie in the very folder that is replaced.
        with TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "component")
            draft.mkdir()
            names = [_copy(source, draft, f"names-{n}") for n, source in enumerate(self._options["names"], 1)]
            folders = {
                key: _copy(self._options[key], draft, key) for key in _FOLDER_OPTIONS if self._options[key]
            }
            manifest = {"format_version": FORMAT_VERSION, "names": names, "folders": folders}
            (draft / MANIFEST).write_text(json.dumps(manifest, indent=2), encoding="utf-8")
            if (folder / MANIFEST).exists():
                folder.rename(Path(scratch, "replaced"))
            draft.rename(folder)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "NameComponent":
        folder = Path(path).absolute()
        manifest = read_manifest(folder)
        check_format(folder, manifest.get("format_version"), FORMAT_VERSION)
        with loading(folder, "spaCy component"):
            copies: dict[str, Any] = {key: str(folder / copy) for key, copy in manifest["folders"].items()}
            copies["names"] = [copy if is_url(copy) else str(folder / copy) for copy in manifest["names"]]
        config = folder.parent / "config.cfg"
        saved = (
            load_config(config, interpolate=True)["components"].get(folder.name, {})
            if config.exists()
            else {}
        )
        for key, copy in copies.items():
            # What spacy.load(config=...) gives anew takes the place of the saved copy.
            if self._configured.get(key) in (None, saved.get(key, self._configured.get(key))):
                self._options[key] = copy
        for source, copy in zip(_listed(self._configured.get("names")), self._options["names"], strict=False):
            if Path(source).is_file() and Path(copy).is_file() and not filecmp.cmp(source, copy):
                NOTICES.warning(
                    f"{source} has changed, and the copy in {folder} is used; give it by another path"
                )
        self._normalizer = None
        return self


def _listed(names: list[str] | str | None) -> list[str]:
    return [names] if isinstance(names, str) else names or []


def _set_entities(doc: Doc, mentions: Sequence[Mention]) -> None:
    """A name that starts or ends inside a token takes all of it; of two in one token, the longer stays."""
    found: dict[Span, Mention] = {}
    for mention in sorted(mentions, key=lambda mention: -len(mention.text)):
        label, kb_id = mention.type or "MISC", mention.entity_id
        if span := doc.char_span(mention.start, mention.end, label, kb_id, alignment_mode="expand"):
            found.setdefault(span, mention)
    entities = filter_spans(found)
    doc.set_ents(entities)
    for entity in entities:
        _annotate(entity, found[entity])


def _annotate(entity: Span, mention: Mention) -> None:
    for extension, field in _EXTENSIONS.items():
        entity._.set(extension, getattr(mention, field))


def _copy(source: str, folder: Path, place: str) -> str:
    """Where the copy is within the folder. It keeps its name, which tells its format. A URL stays a URL."""
    if is_url(source):
        return source
    copy = Path(place, Path(source).name)
    (folder / place).mkdir()
    (shutil.copytree if Path(source).is_dir() else shutil.copyfile)(source, folder / copy)
    return copy.as_posix()
