"""Values that many cases share are stored once, and named by their numbers."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from eleval.align.columns import Ints, ints

Value = TypeVar("Value", bound=Hashable)


class Numbering(dict[Value, int]):
    """Looking a new value up gives it the next number."""

    def __missing__(self, value: Value) -> int:
        return self.setdefault(value, len(self))

    def numbers(self, values: Iterable[Value]) -> Ints:
        return ints(map(self.__getitem__, values))
