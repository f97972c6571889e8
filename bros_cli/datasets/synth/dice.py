"""The one source of chance for a document."""

import random
from collections.abc import Mapping, Sequence


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        return low + int(self.random() * (high - low + 1))

    def spread(self, low: float, high: float) -> float:
        """A number of which each order of magnitude is equally likely."""
        return float(low * (high / low) ** self.random())

    def pick[T](self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def ranked[T](self, options: Sequence[T]) -> T:
        """One option, an early one more often than a late one."""
        return options[int(self.random() ** 1.8 * len(options))]

    def weighted[T](self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def each[T](self, probabilities: Mapping[T, float], factor: float = 1.0) -> list[T]:
        """The options that come up, each by its own probability."""
        return [key for key, chance in probabilities.items() if self.random() < chance * factor]

    def jumbled[T](self, options: Sequence[T], disorder: float) -> list[T]:
        """The options, each moved by up to about `disorder` places."""
        places = [index + self.random() * (1 + disorder) for index in range(len(options))]
        return [options[index] for index in sorted(range(len(options)), key=places.__getitem__)]
