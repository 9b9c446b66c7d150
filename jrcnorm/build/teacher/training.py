"""Trains the teacher."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from tqdm import tqdm

from jrcnorm.build.teacher.conventions import allowed_tags, convention_of
from jrcnorm.build.teacher.network import Encoded, Teacher, batches_by_length
from jrcnorm.datasets.document import LabelledDocument

_Batch = list[tuple[LabelledDocument, Encoded]]

_BATCH_PIECES = 480
_ENCODER_RATE, _TAGS_RATE, _CONVENTIONS_RATE = 1.3e-4, 1e-3, 1e-4
_WARM_UP_STEPS, _STEPS_PER_SAVE = 30, 100


def _load(teacher: Teacher, path: Path) -> int:
    """Gives the number of steps that the saved teacher has taken."""
    saved = load_file(path)
    steps = int(saved.pop("steps"))
    teacher.load_state_dict(saved, strict=False)
    return steps


def train_teacher(
    teacher: Teacher, passes: Sequence[Sequence[LabelledDocument]], path: Path, pace: float
) -> None:
    """`pace` multiplies the learning rates."""
    batches = [batch for sentences in passes for batch in _batches(teacher, sentences)]
    done = _load(teacher, path) if path.exists() else 0
    groups = [
        (teacher.encoder, _ENCODER_RATE),
        (teacher.tags, _TAGS_RATE),
        (teacher.conventions, _CONVENTIONS_RATE),
    ]
    optimiser = torch.optim.AdamW(
        [{"params": [p for p in part.parameters() if p.requires_grad], "lr": rate} for part, rate in groups],
        betas=(0.9, 0.98),
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: pace * min((step + 1) / _WARM_UP_STEPS, 1 - (done + step) / len(batches))
    )
    torch.set_flush_denormal(True)
    teacher.norm.train()
    average = 0.0
    progress = tqdm(batches[done:], "teacher", len(batches), initial=done, unit="step", mininterval=20)
    for step, batch in enumerate(progress, done + 1):
        loss = _loss(teacher, batch)
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        average += (loss.item() - average) / min(step - done, 50)
        progress.set_postfix_str(f"loss {average:.4f}", refresh=False)
        if step % _STEPS_PER_SAVE == 0 or step == len(batches):
            _save(teacher, step, path)
    teacher.eval()


def _batches(teacher: Teacher, sentences: Sequence[LabelledDocument]) -> list[_Batch]:
    encoded = [teacher.encoded(sentence.text) for sentence in sentences]
    batches = batches_by_length(encoded, _BATCH_PIECES)
    Random(0).shuffle(batches)
    return [[(sentences[number], encoded[number]) for number in batch] for batch in batches]


def _loss(teacher: Teacher, batch: _Batch) -> Tensor:
    sentences, encoded = zip(*batch, strict=True)
    allowed = np.concatenate([allowed_tags(sentence, words.starts, words.ends) for sentence, words in batch])
    conventions = np.repeat(list(map(convention_of, sentences)), [len(words.starts) for words in encoded])
    scores = teacher(encoded, conventions).log_softmax(dim=1)
    agreeing: Tensor = scores.masked_fill(~torch.from_numpy(allowed).to(scores.device), -torch.inf)
    return -agreeing.logsumexp(dim=1).mean()


def _save(teacher: Teacher, steps: int, path: Path) -> None:
    learned = {name: values.detach() for name, values in teacher.named_parameters() if values.requires_grad}
    learned |= {**teacher.norm.state_dict(prefix="norm."), "steps": torch.tensor(steps)}
    partial = path.with_suffix(".partial")
    save_file(learned, partial)
    partial.replace(path)
