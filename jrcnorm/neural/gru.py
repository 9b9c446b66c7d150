"""A bidirectional GRU over many short sequences at once, equal to PyTorch's."""

import numpy as np

from jrcnorm.neural.layers import Floats, snap, stored_weights
from jrcnorm.stored import Arrays
from jrcnorm.text.tokens import Ints


class BiGru:
    def __init__(self, arrays: Arrays, name: str) -> None:
        def both_ways(part: str) -> Floats:
            ways = [stored_weights(arrays, f"{name}.{part}_l0{way}") for way in ("", "_reverse")]
            return np.stack([np.atleast_2d(way) for way in ways])

        self._input, self._input_bias = both_ways("weight_ih"), both_ways("bias_ih")
        self._state, self._state_bias = both_ways("weight_hh"), both_ways("bias_hh")

    def __call__(self, inputs: Floats, firsts: Ints, lengths: Ints) -> tuple[Floats, Floats]:
        """The forward and the backward state at each token. The sequences lie end to end in `inputs`."""
        width = self._state.shape[1]
        # Step by step, longest sequence first: the sequences still running are then always the first ones.
        spans = lengths.repeat(lengths)
        steps = np.arange(len(inputs)) - firsts.repeat(lengths)
        forward = np.lexsort((-spans, steps))
        backward = forward + (spans - 1 - 2 * steps)[forward]
        projected = inputs[np.array([forward, backward])] @ self._input + self._input_bias
        states = np.empty((2, len(inputs), width), np.float32)
        state = states[:, :0]
        done = 0
        for running in np.bincount(steps).tolist():
            given = projected[:, done : done + running]
            previous = state[:, :running] if done else np.float32(0)
            carried = previous @ self._state + self._state_bias if done else self._state_bias
            gates = np.tanh((given[..., : 2 * width] + carried[..., : 2 * width]) * 0.5) * 0.5 + 0.5
            fresh = np.tanh(given[..., 2 * width :] + gates[..., :width] * carried[..., 2 * width :])
            state = states[:, done : done + running] = snap(fresh + gates[..., width:] * (previous - fresh))
            done += running
        return states[0, forward.argsort()], states[1, backward.argsort()]
