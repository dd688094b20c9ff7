import pytest
from hypothesis import given
from hypothesis import strategies as st

from verseloom.constraints.sound.ear import Ear
from verseloom.constraints.sound.meter import Meter
from verseloom.corpora.errors import InputError


@pytest.fixture
def ear_from(tmp_path):
    def make(text):
        path = tmp_path / "words.txt"
        path.write_text(text, "utf-8")
        return Ear(path)

    return make


@pytest.mark.parametrize(
    "text",
    [
        "reboot 10, 01",
        "reboot: 10 or 01  # noun and verb",
        "Reboot 10\n\nreboot 01\n",
        ";;; as in CMUdict\nREBOOT  R IY1 B UW0 T\nREBOOT(2)  R IY0 B UW1 T",
    ],
)
def test_both_of_the_users_stresses_scan(ear_from, text):
    readings = ear_from(text).readings("reboot")
    assert [reading.stress for reading in readings] == ["10", "01"]
    assert Meter.parse("10").fits([readings])
    assert Meter.parse("01").fits([readings])


def test_a_word_can_sound_like_another(ear_from):
    assert ear_from("ghoti = fish").readings("ghoti")[0].phones == ("F", "IH1", "SH")


def test_the_users_word_replaces_the_dictionarys_and_can_be_inflected():
    ear = Ear({"tear": "T IH1 R", "zorb": ["Z AO1 R B"]})
    assert [reading.phones for reading in ear.readings("tear")] == [("T", "IH1", "R")]
    assert ear.readings("zorbs")[0].phones == ("Z", "AO1", "R", "B", "Z")
    assert ear.readings("zorb-light")[0].syllables == 2


@given(
    st.sampled_from(["moon", "calliope", "月", "blessed"]),
    st.from_regex("[02]{0,3}1[02]{0,3}", fullmatch=True),
)
def test_stress_digits_are_taken_as_given(word, stress):
    assert [reading.stress for reading in Ear({word: stress}).readings(word)] == [stress]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("owl", "has no pronunciation"),
        ("owl AW L", "needs a stress digit"),
        ("owl AW1 LL", '"LL" is not an ARPAbet phone'),
        ("owl 13", "not a stress pattern"),
        ("owl S T", "has no vowel"),
        ("!!! 1", "not one word"),
    ],
)
def test_a_mistake_is_named_with_its_line(ear_from, line, message):
    with pytest.raises(InputError, match=f"words.txt, line 2: .*{message}"):
        ear_from(f"moon 1\n{line}\n")


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="absent"):
        Ear(tmp_path / "absent")
