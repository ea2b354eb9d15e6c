"""The one exception that commands report without a traceback."""


class UserError(Exception):
    """A fault in the user's input or installation. The message says what to do."""
