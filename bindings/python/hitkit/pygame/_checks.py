"""Errors for the arguments that never reach the native module."""

import reprlib
from collections.abc import Collection
from typing import Any

from .._errors import ArgumentTypeError, Error, InvalidError, UnknownNameError


def refusal(error: type[Error], argument: str, wanted: str, value: object) -> Error:
    """An error in the form of the native module's."""
    exception = error(f"{argument} must be {wanted}, got {reprlib.repr(value)}")
    exception.argument = argument
    return exception


def check_type(argument: str, value: object, wanted: type) -> None:
    if not isinstance(value, wanted):
        name = "whole number" if wanted is int else f"{wanted.__module__}.{wanted.__name__}"
        raise refusal(ArgumentTypeError, argument, f"a {name}", value)


def check_choice(argument: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise refusal(UnknownNameError, argument, f"one of {', '.join(choices)}", value)


def fraction(argument: str, value: Any) -> float:
    """A number from 0 to 1."""
    wanted = "a number from 0 to 1"
    try:
        if 0 <= value <= 1:
            return float(value)
    except (TypeError, ValueError):
        raise refusal(ArgumentTypeError, argument, wanted, value) from None
    raise refusal(InvalidError, argument, wanted, value)
