import csv
import io

import numpy as np
import pytest
from made_up_authors import works, write

from verseloom.authorship import Authors, Tree, trees
from verseloom.corpora.sources import Source


def groups(tree):
    inner = [group for branch in tree.branches for group in groups(branch)]
    return [*inner, {leaf.name for leaf in tree.leaves()}]


def test_frequencies_and_distances_on_an_example_worked_by_hand():
    authors = Authors.from_texts(
        {"ann": "Owl " + "owl " * 89 + "bat, " * 10, "bob": "owl " * 30 + "bat " * 70}
    )
    table = authors.frequencies()
    assert (table.columns, table.rows) == (["", "owl", "bat"], [["ann_1", 90, 10], ["bob_1", 30, 70]])
    # The works stand at (1, -1) and (-1, 1).
    for method in ("burrows", "cosine"):
        np.testing.assert_allclose(
            [row[1:] for row in authors.distances(method=method).rows], [[0, 2], [2, 0]]
        )


def test_no_cell_is_a_formula():
    authors = Authors.from_texts({"=cmd": "@ann said -5 and -5", '+b,"c"': "it was -5 today"})
    for table in (authors.frequencies({"-": "one two three four"}), authors.distances()):
        rows = list(csv.reader(io.StringIO(table.csv())))
        assert [row[0] for row in rows[1:3]] == ["'=cmd_1", '\'+b,"c"_1']
        assert [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))] == []


def test_works_of_one_name_get_labels_of_their_own():
    same = [Source(f"ann/{folder}/poem.txt", write("ann", 50, folder)) for folder in "ab"]
    table = Authors({"ann": same, "bob": [Source("bob_poem.txt", write("bob", 50))]}).distances()
    assert table.columns[1:] == ["ann_poem", "ann_poem (2)", "bob_poem"]


@pytest.mark.parametrize("consensus", [False, True])
@pytest.mark.parametrize("method", ["cosine", "burrows"])
def test_each_author_has_a_branch_which_their_text_joins(method, consensus):
    tree = Authors.from_texts(works()).tree({"new": write("bob", 900)}, method=method, consensus=consensus)
    assert {"ann_1", "ann_2", "ann_3"} in groups(tree)
    assert {"bob_1", "bob_2", "bob_3", "new"} in groups(tree)
    assert len(tree.leaves()) == 10


def test_the_consensus_keeps_only_what_most_trees_have(monkeypatch):
    first, second = [(0, 1, 1), (2, 4, 2), (3, 5, 3)], [(0, 2, 1), (1, 4, 2), (3, 5, 3)]
    third = [(0, 3, 1), (1, 2, 2), (4, 5, 3)]
    joins = iter([first] * 5 + [second] * 2 + [third] * 3)
    monkeypatch.setattr(trees, "_joins", lambda *_: next(joins))
    tree = trees.consensus_tree(list(map(Tree, "abcd")), [["owl"]] * 4, 10, "cosine")
    assert tree.newick() == "((a,b,c)70,d)100;"


def test_newick_has_lengths_and_quotes_what_needs_it():
    pair = Tree(branches=(Tree("it's (new)"), Tree("b")), height=1)
    assert Tree(branches=(pair, Tree("c")), height=3).newick() == "(('it''s (new)':1,b:1):2,c:3);"
