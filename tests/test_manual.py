import doctest
import importlib
import pkgutil
import re

import pytest
from doc_examples import PAGES, ROOT, with_real_output

import verseloom
from verseloom.cli import cli
from verseloom.constraints.forms.library import form_names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_are_real_output(page):
    assert with_real_output(page) == page.read_text("utf-8"), "python tests/doc_examples.py rewrites them"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[#)]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_examples_in_docstrings():
    names = [found.name for found in pkgutil.walk_packages(verseloom.__path__, "verseloom.")]
    for package in ("verseloom.constraints", "verseloom.corpora"):
        names += [
            found.name
            for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
        ]
    results = [
        doctest.testmod(importlib.import_module(name)) for name in set(names) if "__main__" not in name
    ]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_every_command_option_and_form_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    options = {max(option.opts, key=len) for command in cli.commands.values() for option in command.params}
    names = [
        *(f"verseloom {name}" for name in cli.commands),
        *form_names(),
        *(each for each in options if each[0] == "-"),
    ]
    assert [name for name in names if name not in manual] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
