import re
from statistics import mean

import pytest
from click.testing import CliRunner

from verseloom import InputError, Model, check
from verseloom.cli import cli
from verseloom.corpora.words import words

QUICK = {"seed": 1, "beam": 6, "timeout": 60}
STORY = """We saw that Mr. Sherlock Holmes was at the door. They knew that Watson was in the hall.
Then Holmes took the lamp to Watson. We took Holmes's coat to the door. The Holmes family was in the hall.
Then Rose took the rose to London. They saw that the dog was in London."""


def relined(text, size, indents=("",), stanza=12):
    said = text.split()[:9000]
    lines = [" ".join(said[start : start + size]) for start in range(0, len(said), size)]
    rows = [
        indents[n % len(indents)] + line + "\n" * (n % stanza == stanza - 1) for n, line in enumerate(lines)
    ]
    return "\n".join(rows)


@pytest.fixture(scope="module")
def small_poet(sample_text):
    return Model.from_text(relined(sample_text.lower(), 3, ("", "  ", "      "), 3))


def test_free_verse_has_the_corpuss_capitals_stanzas_and_indents(small_poet):
    poem = small_poet.write("free-verse", title=True, **QUICK)
    assert str(poem) == str(poem).lower()
    stanzas = [stanza.split("\n") for stanza in poem.text.split("\n\n")]
    assert [[len(line) - len(line.lstrip()) for line in each] for each in stanzas] == [[0, 2, 6]] * 2 + [
        [0, 2]
    ]
    assert words(" ".join(span.text for span in poem.spans)) == words(poem.text)
    assert check("free-verse", poem.text) == []


def test_a_saved_model_keeps_its_look(small_poet, tmp_path):
    small_poet.save_copy(tmp_path / "model")
    assert Model.load(tmp_path / "model").write("free-verse", **QUICK) == small_poet.write(
        "free-verse", **QUICK
    )


def test_free_verse_has_lines_as_long_as_the_corpuss(small_poet, sample_text):
    lines = [line for line in sample_text.split("\n") if line][:1000]
    long_poet = Model.from_text(
        "\n".join(f"{a} {b[0].lower()}{b[1:]}" for a, b in zip(lines[::2], lines[1::2], strict=True))
    )

    def length(model, **rules):
        return mean(len(words(line)) for line in model.write("free-verse", lines=4, **QUICK, **rules).lines)

    assert length(small_poet) == 3 and length(small_poet, lipogram="z") < 7
    assert length(long_poet) > 12 and length(long_poet, lipogram="z") > 11


def test_the_corpuss_look_never_makes_a_rule_impossible(small_poet):
    assert len(words(small_poet.write("free-verse", lines=2, min_words=20, **QUICK).text)) >= 20
    assert check("free-verse", "Rain\n" + "and rain " * 40) == []


@pytest.mark.parametrize("case", ["line", "sentence", "lower"])
def test_the_case_changes_capitals_and_nothing_else(sample, case):
    usual, text = (sample.write("quatrain", **QUICK, **more).text for more in ({}, {"case": case}))
    assert text.lower() == usual.lower()
    carried_on = re.findall(r"[\w,]\n(?!I\b)(\w)", text)
    assert carried_on and all(letter.isupper() == (case == "line") for letter in carried_on)
    assert text[0].isupper() == (text != text.lower()) == (case != "lower")


def test_lines_without_capitals_of_their_own_are_learnt_and_can_be_overruled(sample_text):
    model = Model.from_text(
        re.sub(r"(?<=[\w,]\n)(?!I\b)\w", lambda found: found[0].lower(), sample_text[:40000])
    )
    usual, sentence, line = (model.write("quatrain", case=c, **QUICK) for c in (None, "sentence", "line"))
    assert usual == sentence != line


def all_texts(**options):
    return [poem.text for poem in Model.from_text(STORY).stream(order=3, **options)]


def test_a_cast_name_takes_the_place_of_the_whole_name_and_follows_no_article():
    text = " ".join(all_texts(cast="Holmes=Priya Rao, Rose=Ife", allow_verbatim=True))
    assert not re.search(r"Holmes|Sherlock|Mr|Rose|[Tt]he (Priya|Ife)|Priya(?! Rao)|Rao family", text)
    assert all(
        each in text for each in ("that Priya Rao was", "Priya Rao's coat", "Ife took the", "the rose")
    )


@pytest.mark.parametrize(
    ("cast", "name"), [("Sherlock=Ife,Holmes=Rao", "Ife Rao"), ("Sherlock Holmes=Ife,Holmes=Rao", "Ife")]
)
def test_two_roles_may_meet_in_one_name(cast, name):
    assert f"We saw that {name} was at the door." in all_texts(cast=cast, allow_verbatim=True)


def test_names_can_be_swapped_or_left_to_the_corpus():
    swapped = all_texts(cast={"Holmes": "Watson", "Watson": "Holmes"}, allow_verbatim=True)
    assert "Then Watson took the lamp to Holmes." in swapped
    assert all_texts(cast=["Priya"], seed=1) == all_texts(cast="Watson=Priya", seed=1)


def test_casting_makes_no_copy_new_and_leaves_the_model_as_it_was():
    model = Model.from_text(STORY)
    assert "Then Priya took the lamp to Watson." not in map(str, model.stream(order=3, cast="Holmes=Priya"))
    assert "Priya" not in " ".join(map(str, model.stream(order=3)))


def test_the_meter_is_kept_by_the_new_name(sample_text):
    model = Model.from_text(re.sub(r"\b[Mm]y (father|mother)\b", "Marie", sample_text))
    poem = model.write("couplet", cast="Marie=Elizabeth", seed=1, timeout=60)
    assert "Elizabeth" in poem.text
    assert check("couplet", poem) == []


def test_no_names_spares_only_the_users_own():
    assert not re.search("Holmes|Watson|London|Rose|Mr", " ".join(all_texts(no_names=True)) or "Holmes")
    capitals = re.findall(
        r" ([A-Z]\w+)", "\n".join(all_texts(no_names=True, cast="Watson=Ife", allow_verbatim=True))
    )
    assert set(capitals) == {"Ife"}


@pytest.mark.parametrize(
    ("cast", "message"),
    [
        ("Homes=Priya", 'lacks the name "Homes". It has Holmes'),
        ("lamp=Priya", 'lacks the name "Lamp"'),
        ("Holmes=", "Give each role"),
        ("=Priya", "Give each role"),
        ("Holmes=A,holmes=B", "twice"),
        ("A,B,C,D,E,F", "too few people"),
    ],
)
def test_a_bad_cast_is_named(cast, message):
    result = CliRunner().invoke(cli, ["write", "-c", "-", "--cast", cast], input=STORY)
    assert result.exit_code == 2 and message in result.stderr


def test_bad_keywords_are_named(sample):
    with pytest.raises(InputError, match="line, sentence or lower"):
        sample.write(case="upper")
    with pytest.raises(InputError, match="takes no cast"):
        sample.write("couplet", cento=True, cast="A=B")
