"""Finite fields, whose arithmetic lays out the designs."""

from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class GaloisField:
    """An element is a number below `order`, whose digits in base `prime` are a polynomial's coefficients."""

    prime: int
    order: int

    def add(self, one: int, other: int) -> int:
        if self.prime == self.order:
            return (one + other) % self.prime
        total, place = 0, 1
        while place < self.order:
            total += (one // place + other // place) % self.prime * place
            place *= self.prime
        return total

    def powers(self) -> list[int]:
        """Return every element but 0, as the successive powers of a generator."""
        cycles = (self._powers_of_x(overflow) for overflow in range(1, self.order))
        return next(cycle for cycle in cycles if len(set(cycle) - {0}) == self.order - 1)

    def _powers_of_x(self, overflow: int) -> list[int]:
        """Return the powers of x in order. The first power too high to be an element counts as `overflow`."""
        multiples = [0]
        while len(multiples) < self.prime:
            multiples.append(self.add(multiples[-1], overflow))
        powers = [1]
        while len(powers) < self.order - 1:
            carry, shifted = divmod(powers[-1] * self.prime, self.order)
            powers.append(self.add(shifted, multiples[carry]))
        return powers


def galois_field(order: int) -> GaloisField | None:
    """Return the field of this order, or None if the order is not a power of a prime."""
    if order < 2:
        return None
    prime = next(divisor for divisor in count(2) if order % divisor == 0)
    return GaloisField(prime, order) if pow(prime, order, order) == 0 else None
