import pytest

from argframe.data.argkp import read_argkp
from argframe.data.judgements import LabelledInference
from argframe.errors import InputError
from argframe.locations import locate_resource

FILES = {
    "arguments": "arg_id,argument,topic,stance\n"
    'a1,"Buses are slow, and late",Trams,1\na2,Rails cost much,Trams,-1\n',
    "key_points": "key_point_id,key_point,topic,stance\n"
    "k1,Trams are faster,Trams,1\nk2,Trams are dear,Trams,-1\n",
    "labels": "arg_id,key_point_id,label\na2,k2,1\na1,k2,0.0\n",
}


def write_split(directory, **replacements):
    for name, text in (FILES | replacements).items():
        (directory / f"{name}_dev.csv").write_text(text)
    return directory


def test_labels_join_arguments_with_key_points(tmp_path):
    shared = {"topic": "Trams", "conclusion": "Trams are dear", "novel": None}
    assert read_argkp(write_split(tmp_path), "dev") == [
        LabelledInference(premise="Rails cost much", valid=True, **shared),
        LabelledInference(premise="Buses are slow, and late", valid=False, **shared),
    ]


@pytest.mark.parametrize(
    ("name", "extra_row", "message"),
    [
        ("labels", "a9,k1,1", r"labels_dev.csv, line 4: the arg_id 'a9' is not in .*arguments_dev.csv"),
        ("labels", "a1,k9,1", r"line 4: the key_point_id 'k9' is not in .*key_points_dev.csv"),
        ("labels", "a1,k1,maybe", "line 4: 'maybe' is not a known label"),
        (
            "arguments",
            "a1,Again,Trams,1",
            "arguments_dev.csv, line 4: an earlier row also has the arg_id 'a1'",
        ),
        ("key_points", "k3,,Trams,1", "key_points_dev.csv, line 4: the key_point is empty"),
    ],
)
def test_invalid_row_is_rejected_with_its_location(tmp_path, name, extra_row, message):
    with pytest.raises(InputError, match=message):
        read_argkp(write_split(tmp_path, **{name: FILES[name] + extra_row}), "dev")


def test_missing_or_empty_split_is_rejected(tmp_path):
    write_split(tmp_path, labels="arg_id,key_point_id,label\n")
    with pytest.raises(InputError, match=r"no file named arguments_train\.csv"):
        read_argkp(tmp_path, "train")
    with pytest.raises(InputError, match="no row"):
        read_argkp(tmp_path, "dev")


@pytest.mark.parametrize("split", ["train", "dev", "test"])
def test_demo_split_has_both_labels_in_two_topics(split):
    pairs = read_argkp(locate_resource("demo/key_points"), split)
    assert len({(pair.topic, pair.valid) for pair in pairs}) == 4
