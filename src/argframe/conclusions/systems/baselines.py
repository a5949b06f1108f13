"""Conclusions that need no model."""

from collections.abc import Sequence

from argframe.conclusions.pipeline import ConclusionPipeline, Generation
from argframe.data.arguments import Argument

LEAD_WORDS = 12


class TemplatePipeline(ConclusionPipeline):
    """Fills the option `template` with the topic, the frame and the premise's first words."""

    def generate_conclusions(self, arguments: Sequence[Argument]) -> list[Generation]:
        return [Generation(self._fill_template(argument)) for argument in arguments]

    def _fill_template(self, argument: Argument) -> str:
        lead = " ".join(argument.premise.split()[:LEAD_WORDS])
        return str(self.options["template"]).format(topic=argument.topic, frame=argument.frame, lead=lead)
