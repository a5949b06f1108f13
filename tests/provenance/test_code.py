import pytest

from argframe.locations import SCRIPTS
from argframe.provenance import code
from argframe.provenance.code import DigestCache, compute_code_digest, digest_code_files

SOURCE_FILES = ["package/nested/module.py", "scripts/job.py", "resources/nested/words.yaml"]


def test_a_digest_covers_indirect_imports_and_their_resources():
    files = digest_code_files("train_generator")
    assert {"argframe/models/schedule.py", "resources/frames.yaml"} < files.keys()
    assert "argframe/conclusions/reranking.py" not in files


def test_no_script_imports_the_config_and_only_the_report_and_the_study_import_both_tasks():
    for script in (path.stem for path in SCRIPTS.glob("*.py")):
        packages = {file.split("/")[1] for file in digest_code_files(script)}
        assert "config.py" not in packages
        assert packages & {"report", "study"} or not {"conclusions", "reframing"} <= packages, script


@pytest.mark.parametrize("name", ["fixed-terms", "everyday-words"])
def test_no_training_depends_on_the_detection_word_lists(name):
    terms = f"resources/reframing/{name}.yaml"
    assert terms in digest_code_files("read_reframing_inputs")
    for script in ("filter_premises", "build_pairs", "train_reframer", "build_gst_examples", "train_gst"):
        assert terms not in digest_code_files(script)


@pytest.fixture
def parsed_scripts(monkeypatch, tmp_path):
    """The scripts of a small source tree that have been parsed. A digest is the number of parses so far."""
    for file in SOURCE_FILES:
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_text("a")
    for name, directory in {"ROOT": ".", "PACKAGE": "package", "SCRIPTS": "scripts"}.items():
        monkeypatch.setattr(code, name, tmp_path / directory)
    scripts = []

    def count_parse(script, pipeline_module):
        scripts.append(script)
        return str(len(scripts))

    monkeypatch.setattr(code, "compute_code_digest", count_parse)
    return scripts


def test_a_cached_digest_equals_the_computed_one(tmp_path):
    DigestCache(tmp_path).get_digest("train_generator")

    assert DigestCache(tmp_path).get_digest("train_generator") == compute_code_digest("train_generator")


def test_unchanged_code_is_parsed_once(parsed_scripts, tmp_path):
    DigestCache(tmp_path / "cache").get_digest("job")
    (tmp_path / "package/nested/module.pyc").touch()

    assert DigestCache(tmp_path / "cache").get_digest("job") == "1"
    assert parsed_scripts == ["job"]


@pytest.mark.parametrize("file", SOURCE_FILES)
def test_any_edit_invalidates_the_cache(parsed_scripts, tmp_path, file):
    DigestCache(tmp_path / "cache").get_digest("job")
    (tmp_path / file).write_text("b")

    assert DigestCache(tmp_path / "cache").get_digest("job") == "2"
