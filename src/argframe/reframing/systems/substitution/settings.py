"""Settings of the reframing system `best`."""

from argframe.models.settings import Share
from argframe.records import Settings


class BestReframingSettings(Settings):
    loadedness: Share
    """The detector's score from which a word is loaded."""
    sentence_loadedness: Share
    """The probability of at least one loaded word, from which a sentence's words are reported."""
    replacement_loadedness: Share
    """The detector's score from which a replacement is too loaded to be safe."""
    acceptability: Share
    """The verifier's score from which a replacement is safe."""
