"""One pipeline for each system that writes conclusions."""
