"""A bidirectional GRU over many short sequences at once, equal to PyTorch's."""

import numpy as np

from jrcnorm.model.layers import Floats, snap, stored_weights
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import Ints

_ZERO, _HALF, _ONE = (np.array(value, np.float32) for value in (0, 0.5, 1))
_RESET, _UPDATE, _FRESH = range(3)


class BiGru:
    """Its arrays are by gate, direction, token and unit: NumPy is quickest on a gate that lies in one piece."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        def by_gate(part: str) -> Floats:
            ways = [stored_weights(arrays, f"{name}.{part}_l0{way}") for way in ("", "_reverse")]
            return np.stack(np.split(np.stack([np.atleast_2d(way) for way in ways]), 3, axis=2))

        # A sigmoid is (1 + tanh(x / 2)) / 2, and the halving is done here, once.
        halved = np.array([0.5, 0.5, 1], np.float32).reshape(3, 1, 1, 1)
        self._input, self._input_bias = by_gate("weight_ih") * halved, by_gate("bias_ih") * halved
        self._state, state_bias = by_gate("weight_hh") * _HALF, by_gate("bias_hh") * _HALF
        self._input_bias[:_FRESH] += state_bias[:_FRESH]
        self._carried_bias = state_bias[_FRESH]

    def __call__(self, inputs: Floats, firsts: Ints, lengths: Ints) -> tuple[Floats, Floats]:
        """The forward and the backward state at each token. The sequences lie end to end in `inputs`."""
        orders, running = step_orders(firsts, lengths)
        projected = inputs.take(orders, axis=0) @ self._input
        projected += self._input_bias
        states: list[Floats] = []
        done = 0
        for count in running:
            given = projected[:, :, done : done + count].copy()
            gates, carried, previous = given[:_FRESH], self._carried_bias, _ZERO
            if done:
                previous = states[-1][:, :count]
                product = previous @ self._state
                gates += product[:_FRESH]
                carried = product[_FRESH] + carried
            np.tanh(gates, out=gates)
            gates += _ONE
            fresh = given[_FRESH]
            fresh += gates[_RESET] * carried
            state = previous - np.tanh(fresh, out=fresh)
            state *= gates[_UPDATE]
            state *= _HALF
            state += fresh
            states.append(snap(state))
            done += count
        in_order = np.concatenate(states, axis=1)
        places = orders.argsort()
        return in_order[0].take(places[0], axis=0), in_order[1].take(places[1], axis=0)


def step_orders(firsts: Ints, lengths: Ints) -> tuple[Ints, list[int]]:
    """The tokens as each direction reads them, and how many sequences are still running at each step.

    Within a step the longest sequence comes first, so those still running are always the first ones.
    """
    spans = lengths.repeat(lengths)
    steps = np.arange(len(spans)) - firsts.repeat(lengths)
    forward = np.lexsort((-spans, steps))
    return np.array([forward, forward + (spans - 1 - 2 * steps).take(forward)]), np.bincount(steps).tolist()
