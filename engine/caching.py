"""A cache for functions of what people type, which can be any size."""

from collections.abc import Callable
from functools import lru_cache, wraps
from sys import getsizeof
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

Result = TypeVar("Result")

ENTRY_BYTES = 200
OBJECT_FACTOR = 5
"""Small objects take up to this many times the room of their `repr`."""


def bounded_cache(
    megabytes: float,
) -> Callable[[Callable[..., Result]], "_lru_cache_wrapper[Result]"]:
    """`functools.cache`, emptied whenever its arguments and results pass a size."""

    def decorate(function: Callable[..., Result]) -> "_lru_cache_wrapper[Result]":
        held = 0

        @lru_cache(maxsize=None, typed=True)
        @wraps(function)
        def cached(*args: Any) -> Result:
            nonlocal held
            result = function(*args)
            size = ENTRY_BYTES + sum(map(_size, (result, *args)))
            if (held := held + size) > megabytes * 10**6:
                cached.cache_clear()
                held = size
            return result

        return cached

    return decorate


def _size(value: object) -> int:
    return getsizeof(value) if isinstance(value, str | bytes) else OBJECT_FACTOR * len(repr(value))
