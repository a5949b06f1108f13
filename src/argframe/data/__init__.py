"""Readers that parse external file formats into typed records."""
