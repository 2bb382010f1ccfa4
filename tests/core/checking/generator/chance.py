"""Choices made from `random()` alone, which is all that Python keeps the same across its versions."""

import random


class Chance:
    def __init__(self, seed):
        self._random = random.Random(seed).random

    def happens(self, chance):
        return self._random() < chance

    def between(self, low, high):
        return low + int(self._random() * (high - low + 1))

    def pick(self, choices):
        return choices[self.between(0, len(choices) - 1)]
