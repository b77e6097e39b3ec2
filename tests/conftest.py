import gc

import pytest
from hypothesis import settings

from tests import sweeps

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    left_out = sweeps.left_out(items)
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk through all the modules and tests
    gc.set_threshold(20_000)  # at the usual 700, collecting is nearly a tenth of a simulated round


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"
