"""The provenance of results: digests, job records, audit and export."""
