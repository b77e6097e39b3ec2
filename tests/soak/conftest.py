from functools import cache

import pytest

from firmware_app.reports import edges

_work_out = cache(edges._work_out.__wrapped__)  # apart from the real cache, which other tests share


@pytest.fixture(autouse=True)
def without_the_edge_of_insurance(monkeypatch):
    """It takes seconds to work out, and goes only into a theoretical win, which the soak does not check."""
    monkeypatch.setattr("firmware_app.games.baccarat.insurance_chances.insurance_cells", lambda *_: ())
    monkeypatch.setattr(edges, "_work_out", _work_out)
