import pytest
from hypothesis import settings

from verseloom import Model
from verseloom.corpora import sources

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def sample():
    return Model.sample()


@pytest.fixture(scope="session")
def sample_text():
    return sources.sample().text
