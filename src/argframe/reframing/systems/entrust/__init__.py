"""ENTRUST: a BART that is trained on the parallel corpus, and selection by entailment."""
