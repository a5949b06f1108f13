"""The only exception that is reported to users without a traceback."""

BAD_INPUT = 2
"""The exit status for an `InputError`."""
MESSAGE_PREFIX = "argframe: "


class InputError(Exception):
    """Bad input or configuration. The message names the location, the cause and the remedy."""
