"""Failures that users can act on. Each class carries its exit code."""


class BrosError(Exception):
    """A failure whose message is complete on one line."""

    exit_code = 1


class InputError(BrosError):
    """A file cannot be read, or holds something that it must not."""


class UsageError(BrosError):
    """The options contradict each other, or would destroy something."""

    exit_code = 2


class MissingError(BrosError):
    """A program, model or device that is needed is not there."""

    exit_code = 3


class GateError(BrosError):
    """The work was done, but a result did not meet a gate."""

    exit_code = 4
