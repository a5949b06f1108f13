"""Framed conclusions and argument reframing."""
