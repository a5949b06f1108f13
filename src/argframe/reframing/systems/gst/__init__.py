"""The Generative Style Transformer baseline: delete, retrieve, generate."""
