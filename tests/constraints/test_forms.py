from itertools import combinations
from statistics import mean

import oracles
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verseloom import Impossible, InputError, Model, check
from verseloom.constraints.forms.library import form_names, load_form
from verseloom.constraints.forms.parse import parse_form


def ends(poem):
    return [oracles.words(line)[-1] for line in poem.lines]


@pytest.mark.parametrize("form", form_names())
def test_every_form_is_written_new_and_passes_check(sample, sample_text, form):
    for poem in sample.write_many(2, form, seed=1, timeout=60):
        assert check(form, poem.text) == []
        assert oracles.is_novel(poem.text, sample_text, is_verse=bool(load_form(form).lines))
        assert poem.text[0].isupper()
        assert poem.text[-1] in ".!?"


def test_sonnets_pass_independent_checkers(sample):
    poems = list(sample.write_many(6, "sonnet", seed=4))
    lines = [line for poem in poems for line in poem.lines]
    assert len(set(lines)) == len(lines) == 6 * 14
    known = [line for line in lines if all(map(oracles.phones, oracles.words(line)))]
    assert len(known) > 70
    assert mean(oracles.is_iambic(line, 5) for line in known) > 0.93
    assert all(oracles.syllable_counts(line) & {9, 10, 11, 12} for line in known)
    assert any(line[-1] not in ".!?" for line in lines)
    for poem in poems:
        for (first, label), (second, other) in combinations(
            zip(ends(poem), "ABABCDCDEFEFGG", strict=True), 2
        ):
            assert first != second
            assert label != other or oracles.rhyme(first, second)
        assert not {"the", "a", "of", "and", "my"} & set(ends(poem))


def test_haiku_count_everyday_syllables(sample):
    poems = sample.write_many(20, "haiku", seed=1)
    lines = [pair for poem in poems for pair in zip(poem.lines, (5, 7, 5), strict=True)]
    known = [(line, count) for line, count in lines if all(map(oracles.phones, oracles.words(line)))]
    assert len(known) > 50
    assert all(count in oracles.syllable_counts(line) for line, count in known)


def test_refrains_return(sample):
    lines = sample.write("villanelle", seed=1, timeout=60).lines
    assert lines[0] == lines[5] == lines[11] == lines[17]
    assert lines[2] == lines[8] == lines[14] == lines[18]
    assert len(set(lines)) == 13


def test_end_words_rotate(sample):
    poem = sample.write("sestina", seed=1, timeout=60)
    last = ends(poem)
    for start in range(6, 36, 6):
        assert last[start : start + 6] == [last[start - 6 + place] for place in (5, 0, 4, 1, 3, 2)]
    assert len(set(last)) == 6
    assert set(last) <= set(oracles.words(" ".join(poem.lines[36:])))


def test_one_reading_of_a_word_serves_all_its_rhymes():
    faults = check("sentence", "I saw a bear.\nIt shed a tear.\nI felt no fear.", scheme="AAA")
    assert [fault.line for fault in faults] == [3]


def test_a_user_s_form_file(sample, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('meter = ["iambic trimeter", "iambic pentameter"]\nscheme = "xA xA"')
    poem = sample.write(path, seed=1)
    assert poem.text.count("\n\n") == 1
    assert oracles.rhyme(ends(poem)[1], ends(poem)[3])
    assert check(path, poem.text) == []


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('sheme = "AA"', 'unknown key "sheme". Did you mean "scheme"'),
        ('scheme = "AA"\nlines = 3', "its scheme has 2, but it is to have 3"),
        ("lines = 100000", "from 1 to 1000"),
        ("meter = ", "not valid TOML"),
        ('scheme = "AB AB"\nrefrains = [[1, 2]]', "one meter and one rhyme"),
    ],
)
def test_a_bad_form_file_is_explained(sample, tmp_path, toml, message):
    (tmp_path / "bad.toml").write_text(toml)
    with pytest.raises(InputError, match=message):
        sample.write(tmp_path / "bad.toml")


values = st.recursive(
    st.integers(-2, 9) | st.booleans() | st.sampled_from(["", "AB A", "iambic dimeter", "01", "slant", "é!"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["1", "x", "²"]), inner, max_size=2)
    ),
)
KEYS = (
    "lines usual-lines sentences meter strictness syllables words scheme rhyme end-words inner-words refrains"
)


@given(st.dictionaries(st.sampled_from(KEYS.split()), values, max_size=3))
def test_any_form_file_gives_a_form_or_our_own_error(settings):
    try:
        form = parse_form("mine", settings)
    except InputError as error:
        assert str(error)
    else:
        assert len(form.copies) == len(form.lines)


def test_meter_needs_english():
    with pytest.raises(InputError, match="English"):
        Model.from_text("Кошка спит в доме. Собака спит в саду.").write("haiku")


def test_an_acrostic_must_fit_the_form(sample):
    with pytest.raises(Impossible, match="needs 5 lines, and the form sonnet has 14"):
        sample.write("sonnet", acrostic="storm")


def test_check_says_where(sample):
    lines = sample.write("quatrain", seed=1).lines
    lines[2] = "Potatoes everywhere"
    assert {fault.line for fault in check("quatrain", "\n".join(lines))} == {3}
    assert [str(fault) for fault in check("sentence", "The owl flew.", lipogram="f")] == [
        'line 1: "flew" breaks the lipogram on "f"'
    ]


def test_check_hears_rhyme_across_words():
    assert check("sentence", "He is a poet\nAnd we all know it.", scheme="AA") == []


def test_a_meter_never_takes_away_a_forms_lines_or_syllables(sample, tmp_path):
    form = tmp_path / "three.toml"
    form.write_text('meter = ["iambic trimeter", "iambic dimeter", "iambic trimeter"]')
    assert len(sample.write(form, meter="iambic tetrameter", seed=1).lines) == 3
    with pytest.raises(InputError, match="counts syllables"):
        sample.write("haiku", meter="iambic pentameter")
