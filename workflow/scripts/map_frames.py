from pathlib import Path

from argframe.conclusions.frame_assignment import LabelMapper, collect_mapping_vocabulary
from argframe.data.arguments import Argument, FramedArgument
from argframe.data.settings import MappingSettings
from argframe.models.embeddings import Embedder
from argframe.records import read_records, write_records


def main(arguments: list[Path], word_vectors: Path, framed: list[Path], mapping: MappingSettings) -> None:
    splits = [list(read_records(path, Argument)) for path in arguments]
    texts = {text for split in splits for argument in split for text in (argument.frame, argument.topic)}
    mapper = LabelMapper(Embedder(word_vectors).embed_words(collect_mapping_vocabulary(texts)), mapping)

    def assign_frame(argument: Argument) -> FramedArgument:
        return FramedArgument(
            **argument.model_dump(), mapped_frame=mapper.map_label(argument.frame, argument.topic)
        )

    for path, split in zip(framed, splits, strict=True):
        write_records(path, map(assign_frame, split))
