"""The teacher's labels for raw text."""

from collections.abc import Sequence

import torch

from jrcnorm.build.teacher.candidates import Sentence
from jrcnorm.build.teacher.network import Teacher, batches_by_length
from jrcnorm.build.teacher.soft_labels import CERTAIN, SoftLabels

_BATCH_PIECES = {"cpu": 600, "cuda": 20_000}


@torch.inference_mode()
def soft_labels(teacher: Teacher, sentences: Sequence[Sentence]) -> list[SoftLabels]:
    encoded = [teacher.encoded(sentence.text) for sentence in sentences]
    labelled = {}
    for batch in batches_by_length(encoded, _BATCH_PIECES[teacher.device.type]):
        shares = (teacher([encoded[number] for number in batch]).softmax(dim=1) * CERTAIN).round().byte()
        sizes = [len(encoded[number].starts) for number in batch]
        for number, own in zip(batch, shares.cpu().split(sizes), strict=True):
            (place, start, _, _), words = sentences[number], encoded[number]
            labelled[number] = SoftLabels(place, words.starts + start, words.ends + start, own.numpy())
    return [labelled[number] for number in range(len(sentences))]
