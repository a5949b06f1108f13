"""One pipeline for each system that reframes."""
