import pytest

from argframe.apply.pretrained import locate_installed_source
from argframe.config import load_config
from argframe.data.lexicon import LexiconEntry, read_lexicon
from argframe.reframing.lexicon import Lexicon
from argframe.row_counts import RowCounts

EMOTIONS = {
    "threat": ["anger", "fear"],
    "menace": ["anger", "fear"],
    "dire": ["fear"],
    "kill": ["fear", "sadness"],
    "promise": ["joy", "trust"],
    "honest": ["trust"],
}


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon(LexiconEntry(word=word, emotions=emotions) for word, emotions in EMOTIONS.items())


@pytest.fixture(scope="session")
def fear_lexicon():
    """The installed lexicon that the commands use without a run."""
    source = locate_installed_source(load_config({"preset": "laptop"}).data.fear_lexicon)
    return Lexicon(read_lexicon(source, RowCounts()))
