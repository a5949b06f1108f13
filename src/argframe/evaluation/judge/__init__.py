"""An automatic judge of a conclusion's validity and novelty. It takes no part in selecting conclusions."""
