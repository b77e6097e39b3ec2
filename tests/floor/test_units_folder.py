import os

import pytest

from firmware_app.cli.floor import link
from firmware_app.cli.main import board


@pytest.mark.parametrize("command", [link, board], ids=["link", "board"])
def test_a_service_takes_a_sockets_folder_that_its_user_cannot_list(command, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.X_OK)
    assert command.make_context(command.name, ["--state", str(tmp_path)]).params["state"] == tmp_path
