import pytest

from tests import tiny


@pytest.fixture(scope="session")
def start(tmp_path_factory):
    return str(tiny.write_start(tmp_path_factory.mktemp("start")))


@pytest.fixture(scope="session")
def forms(tmp_path_factory):
    return tiny.write_forms(tmp_path_factory.mktemp("data") / "forms.jsonl", range(21))
