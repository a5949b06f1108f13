from collections.abc import Iterator, Sequence
from pathlib import Path

from argframe.models.masked_lm import MaskFiller
from argframe.models.settings import Precision
from argframe.records import read_records
from argframe.reframing.lexicon import Lexicon
from argframe.reframing.records import Pair, Sentence
from argframe.reframing.settings import PairSettings
from argframe.reframing.systems.entrust.pairs import build_pairs
from argframe.row_counts import RowCounts
from argframe.workflow.shards import write_shard

BLOCK_SIZE = 512


def main(
    premises: Path,
    lexicon: Path,
    model: Path,
    output: Path,
    shard: str,
    pairs: PairSettings,
    precision: Precision,
) -> None:
    emotion_lexicon, filler = Lexicon.from_file(lexicon), MaskFiller(model, precision)

    def build_block(block: Sequence[Sentence], row_counts: RowCounts) -> Iterator[Pair]:
        return build_pairs(block, emotion_lexicon, filler, pairs, row_counts)

    write_shard(output, shard, read_records(premises, Sentence), build_block, BLOCK_SIZE)
