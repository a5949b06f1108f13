"""Compare argframe with the standard libraries. docs/performance.md has the method and the results."""
