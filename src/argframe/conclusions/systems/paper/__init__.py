"""The systems of Heinisch et al. (2022): a generator for each variant, and the reranking of its outputs."""
