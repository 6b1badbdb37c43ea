"""Arithmetic on whole tables, as in `q += alpha * delta * z`, followed at the updated entry."""

from typing import Any

import numpy as np

from gridstudio.engine.explaining.numbers import UFUNCS, combine, is_followed, plain


class FollowedArray(np.ndarray[Any, Any]):
    """An array that knows how its entry for the updated state and action was worked out."""

    followed: Any = None

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        return apply_ufunc(ufunc, method, inputs, options)


def apply_ufunc(ufunc: Any, method: str, inputs: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """Return what numpy would. Of + − × /, keep the working of the followed entry."""
    (target,) = options.pop("out", (None,))
    result = getattr(ufunc, method)(*map(as_plain, inputs), **options)
    if method == "__call__" and ufunc in UFUNCS:
        entries = [followed_entry(each, result.shape) for each in inputs]
        if not any(each is None for each in entries):
            result = result.view(FollowedArray)
            result.followed = combine(UFUNCS[ufunc], *entries)
    if target is None:
        return result
    target[...] = result
    if isinstance(target, FollowedArray):
        target.followed = followed_entry(result, target.shape)
    return target


def followed_entry(value: Any, shape: tuple[int, ...]) -> Any:
    """Return what `value` gives the followed entry of an array of this shape, or None."""
    if is_followed(value):
        return value.followed if value.shape == shape else None
    return None if np.ndim(value) else value


def as_plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(as_plain, value))
    return np.asarray(value) if is_followed(value) else plain(value)
