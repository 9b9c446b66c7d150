"""A bidirectional GRU over many short sequences at once, equal to PyTorch's."""

import numpy as np

from jrcnorm.neural.layers import Floats, snap, stored_weights
from jrcnorm.stored import Arrays
from jrcnorm.text.tokens import Ints

_ZERO, _HALF, _ONE = (np.array(value, np.float32) for value in (0, 0.5, 1))


class BiGru:
    def __init__(self, arrays: Arrays, name: str) -> None:
        def both_ways(part: str) -> Floats:
            ways = [stored_weights(arrays, f"{name}.{part}_l0{way}") for way in ("", "_reverse")]
            return np.stack([np.atleast_2d(way) for way in ways])

        self._state = both_ways("weight_hh") * _HALF
        state_bias = both_ways("bias_hh") * _HALF
        width = self._width = self._state.shape[1]
        # A sigmoid is (1 + tanh(x / 2)) / 2, and the halving is done here, once.
        halved = np.float32([0.5] * 2 * width + [1] * width)
        self._input, self._input_bias = both_ways("weight_ih") * halved, both_ways("bias_ih") * halved
        self._input_bias[..., : 2 * width] += state_bias[..., : 2 * width]
        self._carried_bias = state_bias[..., 2 * width :].copy()

    def __call__(self, inputs: Floats, firsts: Ints, lengths: Ints) -> tuple[Floats, Floats]:
        """The forward and the backward state at each token. The sequences lie end to end in `inputs`."""
        width = self._width
        orders, running = step_orders(firsts, lengths)
        projected = inputs.take(orders, axis=0) @ self._input
        projected += self._input_bias
        given_gates, given_fresh = projected[..., : 2 * width], projected[..., 2 * width :]
        states: list[Floats] = []
        done = 0
        for count in running:
            now = slice(done, done + count)
            gates, carried, previous = given_gates[:, now], self._carried_bias, _ZERO
            if done:
                previous = states[-1][:, :count]
                product = previous @ self._state
                gates, carried = gates + product[..., : 2 * width], carried + product[..., 2 * width :]
            gates = np.tanh(gates)
            gates += _ONE
            fresh = gates[..., :width] * carried
            fresh += given_fresh[:, now]
            state = previous - np.tanh(fresh, out=fresh)
            state *= gates[..., width:]
            state *= _HALF
            state += fresh
            states.append(snap(state))
            done += count
        forward, backward = np.concatenate(states, axis=1)
        return forward.take(orders[0].argsort(), axis=0), backward.take(orders[1].argsort(), axis=0)


def step_orders(firsts: Ints, lengths: Ints) -> tuple[Ints, list[int]]:
    """The tokens as each direction reads them, and how many sequences are still running at each step.

    Within a step the longest sequence comes first, so those still running are always the first ones.
    """
    spans = lengths.repeat(lengths)
    steps = np.arange(len(spans)) - firsts.repeat(lengths)
    forward = np.lexsort((-spans, steps))
    return np.array([forward, forward + (spans - 1 - 2 * steps).take(forward)]), np.bincount(steps).tolist()
