"""Find a document's editable prose and its sentences, and map edits back to its source."""
