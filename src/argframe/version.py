"""Separate from __init__.py, which is in every code digest, so that a new version number reruns nothing."""

__version__ = "0.1.0"
