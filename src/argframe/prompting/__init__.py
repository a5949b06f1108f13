"""What the few-shot systems of both tasks share."""
