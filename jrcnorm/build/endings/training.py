"""Trains the default ending classifier."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from jrcnorm.build.endings.edit_inventory import WordEdits, edit_arrays
from jrcnorm.build.endings.examples import UNKNOWN, Example, ending_examples, span_table
from jrcnorm.build.endings.network import WIDTHS, TorchEndingNetwork, Widths
from jrcnorm.build.fitting import drop_features, fit, restore, stored_arrays, vocabulary
from jrcnorm.build.training_set import Schedule, TrainingSet, described
from jrcnorm.errors import JrcnormError
from jrcnorm.lemmas.edits import EditTable
from jrcnorm.lemmas.features import FROM_WORD_TABLE, phrase_batch
from jrcnorm.lemmas.weights import KIND, read_ending_model
from jrcnorm.model.word_features import FACTS, IDENTITY
from jrcnorm.model.word_table import load_word_table
from jrcnorm.storage.arrays import Arrays, write_model
from jrcnorm.storage.resources import Resources

_MOST_FEATURES = 150_000
_LARGEST_BATCH, _FEWEST_STEPS_PER_EPOCH = 512, 20
_FEATURISED_AT_ONCE, _COUNTED_WORDS = 2000, 4_000_000
_HIDDEN_IDENTITY, _HIDDEN_FACTS, _HIDDEN_EVIDENCE = 0.55, 0.08, 0.1
_SIDE_TASK_WEIGHT = 0.3


class Encoded(NamedTuple):
    """The first three are by token, the others by phrase."""

    words: NDArray[Any]
    evidence: NDArray[Any]
    right: NDArray[Any]
    context: NDArray[Any]
    cues: NDArray[Any]
    lengths: NDArray[Any]
    types: NDArray[Any]
    lowered: NDArray[Any]
    doubt: NDArray[Any]


def train_endings(
    languages: Iterable[tuple[Sequence[TrainingSet], WordEdits]],
    output: Path,
    resources: Resources,
    schedule: Schedule,
    anew: bool = False,
) -> None:
    """Each language comes with the edits that its dictionary has. It is encoded before the next is asked for.

    With `anew`, an earlier model gives only the first weights: the learning rate is the full one, and what each
    suffix offers is counted again.
    """
    inventory = first_inventory(schedule, anew)
    parts: list[Encoded] = []
    corpora: list[TrainingSet] = []
    for sets, dictionary_edits in languages:
        inventory = encode_language(sets, dictionary_edits, inventory, resources, schedule.seed, parts)
        corpora += [
            each._replace(documents=[*{doc.corpus: doc for doc in each.documents}.values()]) for each in sets
        ]
    if not parts or inventory is None:
        raise JrcnormError("no span has a base form that only changes endings; give spans with a lemma")
    manifest, arrays = fit_endings(parts, inventory, schedule, anew)
    write_model(output, {"kind": KIND, **described(corpora, schedule), **manifest}, arrays)


def first_inventory(schedule: Schedule, anew: bool) -> Arrays | None:
    earlier = read_ending_model(schedule.start_from)[1] if schedule.start_from else None
    if earlier and anew:
        earlier |= {name: earlier[name][:1] for name in ("suffix_edits", "suffix_priors")}
        earlier |= {"suffix_keys": earlier["suffix_keys"][:0], "offers_nominatives": np.array(True)}
    return earlier


def encode_language(
    sets: Sequence[TrainingSet],
    dictionary_edits: WordEdits,
    earlier: Arrays | None,
    resources: Resources,
    seed: int,
    parts: list[Encoded],
) -> Arrays:
    """Adds its examples to `parts`, and gives the earlier edits with its own."""
    lang, examples = sets[0].documents[0].lang, ending_examples(sets, Random(seed))
    word_edits = {pair: weight for pair, weight in dictionary_edits.items() if weight}
    for example in examples:
        word_edits.update(dict.fromkeys(zip(*example.alignment, strict=True), 1.0))
    inventory = edit_arrays(lang, word_edits, (edit for _, edit in dictionary_edits), earlier)
    parts += _encoded(examples, EditTable(inventory, lang, load_word_table(resources.words(lang))))
    return inventory


def fit_endings(
    parts: list[Encoded], inventory: Arrays, schedule: Schedule, anew: bool
) -> tuple[dict[str, Any], Arrays]:
    """Gives a part of the manifest, and the arrays. It empties `parts`, which fill most of the memory."""
    torch.manual_seed(schedule.seed)
    earlier = read_ending_model(schedule.start_from)[1] if schedule.start_from else None
    columns = list(zip(*parts, strict=True))
    parts.clear()
    data = Encoded(*[np.concatenate(columns.pop(0)) for _ in Encoded._fields])
    # A word counts where it stands in a phrase; of the context, a sample finds the common words.
    index = vocabulary(
        [data.words[:: 1 + len(data.words) // _COUNTED_WORDS], data.context[::8]], _MOST_FEATURES, earlier
    )
    for features in (data.words, data.context):
        for part in np.array_split(features, 100):
            part[:] = index.rows(part)
    network = TorchEndingNetwork(
        len(index.keys), len(inventory["edits"]), Widths.of(earlier) if earlier else WIDTHS
    )
    if earlier:
        restore(network, earlier, index)
    learnable = np.logical_and.reduceat(
        data.right.any(axis=1), data.lengths.cumsum() - data.lengths
    ).nonzero()[0]
    batches = min(max(len(learnable) // _LARGEST_BATCH, _FEWEST_STEPS_PER_EPOCH), len(learnable))
    losses = _losses(network, data, learnable, batches, schedule)
    fit(network, losses, batches * schedule.epochs, earlier is not None and not anew, "endings")
    manifest = {"examples": len(learnable), "calibration": [1.0, 0.0]}
    return manifest, stored_arrays(network, index) | inventory


def _encoded(examples: Sequence[Example], edit_table: EditTable) -> Iterator[Encoded]:
    numbers = {edit: number for number, edit in reversed(list(enumerate(edit_table.edits)))}
    for start in range(0, len(examples), _FEATURISED_AT_ONCE):
        chunk = examples[start : start + _FEATURISED_AT_ONCE]
        batch = phrase_batch(span_table(chunk), edit_table)
        wanted = [numbers.get(edit, UNKNOWN) for example in chunk for edit in example.alignment.edits]
        yield Encoded(
            batch.words.copy(),
            batch.evidence.transpose(1, 2, 0).astype(np.uint16),
            batch.edits == np.array(wanted)[:, None],
            batch.context.copy(),
            batch.cues.T.astype(np.uint16),
            batch.lengths,
            np.array([example.types for example in chunk]),
            np.array([example.lowered for example in chunk], np.float32),
            np.array([example.doubt for example in chunk], np.float32),
        )


def _losses(
    network: TorchEndingNetwork, data: Encoded, learnable: NDArray[Any], batches: int, schedule: Schedule
) -> Iterator[Tensor]:
    random = np.random.default_rng(schedule.seed)
    firsts = data.lengths.cumsum() - data.lengths
    for _ in range(schedule.epochs):
        for chosen in np.array_split(random.permutation(learnable), batches):
            lengths = data.lengths[chosen]
            phrase_of = np.repeat(np.arange(len(chosen)), lengths)
            tokens = np.arange(len(phrase_of)) + (firsts[chosen] - lengths.cumsum() + lengths)[phrase_of]
            words, context, evidence = data.words[tokens], data.context[chosen], data.evidence[tokens]
            drop_features(words, IDENTITY, _HIDDEN_IDENTITY, random)
            drop_features(context, IDENTITY, _HIDDEN_IDENTITY / 2, random)
            drop_features(words, FACTS, _HIDDEN_FACTS, random)
            evidence[random.random(len(tokens)) < _HIDDEN_EVIDENCE, :, FROM_WORD_TABLE] = 0
            edits, hypotheses, types, lowering = network(words, context, data.cues[chosen], evidence, lengths)
            right = (edits * torch.from_numpy(data.right[tokens])[:, None]).sum(dim=2)
            likelihood = hypotheses.index_add(0, torch.from_numpy(phrase_of), right).logsumexp(dim=1)
            likelihood = likelihood.logaddexp(torch.from_numpy(data.doubt[chosen]).log())
            allowed = torch.from_numpy(data.types[chosen])
            typing = types.log_softmax(dim=1).masked_fill(~allowed, -1e4).logsumexp(dim=1)
            lowered = torch.from_numpy(data.lowered[chosen])
            capitals = torch.nn.functional.binary_cross_entropy_with_logits(
                lowering, lowered.clamp(min=0), weight=lowered != UNKNOWN
            )
            yield capitals - (likelihood + _SIDE_TASK_WEIGHT * typing).mean()
