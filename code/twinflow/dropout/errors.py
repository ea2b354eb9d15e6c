"""The one exception that `dropout` reports without a traceback."""


class DropoutError(Exception):
    """A fault in what the user gave us. The message says what to do."""
