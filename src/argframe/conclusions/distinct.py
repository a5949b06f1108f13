"""Keep one sentence from being the conclusion of one premise under two frames."""

from hashlib import sha256

from argframe.conclusions.pipeline import Generation
from argframe.data.arguments import Argument
from argframe.stop_words import extract_content_words


class DistinctConclusions:
    """Records the frame that each sentence first answered. Only its content words count."""

    def __init__(self) -> None:
        self._frames: dict[bytes, str] = {}

    def replace_repetition(self, argument: Argument, generation: Generation) -> Generation:
        """If another frame has `generation.text`, take the first unused alternative, or else no text."""

        def get_key(text: str) -> bytes:
            # A digest, so that memory does not grow with the length of the input.
            return sha256(
                repr((argument.topic, argument.premise, extract_content_words(text))).encode()
            ).digest()

        def is_available(text: str) -> bool:
            return self._frames.get(get_key(text), argument.frame).lower() == argument.frame.lower()

        if not (generation.text and argument.frame):
            return generation
        text = next(filter(is_available, [generation.text, *generation.alternatives]), None)
        if text is None:
            return Generation("", repeated_frame=self._frames[get_key(generation.text)])
        self._frames[get_key(text)] = argument.frame
        candidates = [candidate for candidate in generation.candidates if is_available(candidate.text)]
        return generation._replace(text=text, candidates=candidates)
