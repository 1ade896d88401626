"""Errors for the arguments that never reach the native module."""

import reprlib
from collections.abc import Collection

from .._errors import ArgumentTypeError, Error, UnknownNameError


def refusal(error: type[Error], argument: str, wanted: str, value: object) -> Error:
    """An error in the form of the native module's."""
    exception = error(f"{argument} must be {wanted}, got {reprlib.repr(value)}")
    exception.argument = argument
    return exception


def check_type(argument: str, value: object, wanted: type) -> None:
    if not isinstance(value, wanted):
        raise refusal(ArgumentTypeError, argument, f"a {wanted.__module__}.{wanted.__name__}", value)


def check_choice(argument: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise refusal(UnknownNameError, argument, f"one of {', '.join(choices)}", value)
