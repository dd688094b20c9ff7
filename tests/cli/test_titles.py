import json

import pytest
from click.testing import CliRunner

from verseloom import Model
from verseloom.cli import cli
from verseloom.corpora import english
from verseloom.corpora.words import words


def printed(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout


def test_a_title_stands_above_a_blank_line_and_changes_nothing_else():
    request = "write", "haiku", "--seed", "1"
    record = json.loads(printed(*request, "--title", "--json"))
    assert printed(*request, "--title") == f"{record['title']}\n\n{printed(*request)}"
    assert f"{record['text']}\n" == printed(*request)


def test_titles_are_noun_phrases_of_their_poems_and_all_differ(sample):
    poems = list(sample.write_many(6, "couplet", title=True, seed=2, lipogram="u"))
    assert len({poem.title for poem in poems}) == 6
    for poem in poems:
        assert " ".join(words(poem.title)) in " ".join(words(poem.text))
        assert english.NOUN in english.possible_parts(words(poem.title)[-1])
        assert str(poem).startswith(f"{poem.title}\n\n")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("We could not see that it was the old lighthouse by then.", "The Old Lighthouse"),
        ("Il pleut, doucement.", "Il pleut"),
    ],
)
def test_a_title_is_a_whole_phrase_with_the_capitals_of_its_language(text, title):
    assert Model.from_text(text).write(title=True, allow_verbatim=True, order=3).title == title


def test_a_text_of_new_words_gets_a_title_too():
    poem = Model.sample(tokens="char").write(title=True, seed=1)
    assert set(words(poem.title)) <= set(words(poem.text))
