import subprocess
import sys

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from argframe.stop_words import STOP_WORDS


def test_the_stop_words_equal_those_of_scikit_learn():
    assert STOP_WORDS == ENGLISH_STOP_WORDS


def test_reframing_does_not_import_scikit_learn():
    modules = "argframe.apply, argframe.reframing.systems.substitution.pipeline"
    program = f"import sys, {modules}; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
