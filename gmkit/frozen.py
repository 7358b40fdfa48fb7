"""A dict that cannot be changed in place."""

from typing import Any, NoReturn


class FrozenDict[T](dict[str, T]):
    """It equals a plain dict, and goes wherever one is read. `|` and `copy()` give a plain dict."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This cannot be changed in place. Use `|` for a changed copy, or the campaign's `edit`.")

    __setitem__ = __delitem__ = clear = pop = popitem = setdefault = update = _refuse

    def __ior__(self, other: Any) -> Any:  # type: ignore[misc]
        return self | other

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),), vars(self)
