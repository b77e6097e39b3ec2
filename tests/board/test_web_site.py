"""The checks that the board, the pit and the demo share. The requests are mocks, and reach no socket."""

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from firmware_app.web_site import require_own_name, require_own_page


def passes(check, headers, *arguments, **options):
    try:
        check(make_mocked_request("POST", "/", headers), *arguments, "No.", **options)
    except web.HTTPForbidden:
        return False
    return True


def test_a_host_is_judged_by_its_whole_name():
    own = ["table", "table:8080", "[::1]", "[::1]:8080"]
    others = ["other", "table.other", "table:80@other", "other@table", "table:", "[table]", "[::1]other", "::1"]
    passed = [host for host in own + others if passes(require_own_name, {"Host": host}, {"table", "::1"}.__contains__)]
    assert passed == own


@pytest.mark.parametrize(
    ("headers", "direct", "proxied"),
    [
        ({}, True, True),
        ({"Origin": "http://table:8080"}, True, True),
        ({"Origin": "http://table:8080", "Sec-Fetch-Site": "same-origin"}, True, True),
        ({"Origin": "https://table:8080"}, False, True),
        ({"Origin": "https://proxy", "Sec-Fetch-Site": "same-origin"}, False, True),
        ({"Origin": "http://table:8080", "Sec-Fetch-Site": "same-site"}, False, False),
        ({"Sec-Fetch-Site": "cross-site"}, False, False),
        ({"Origin": "http://table:8081"}, False, False),
        ({"Origin": "null"}, False, False),
    ],
)
def test_a_request_must_come_from_the_sites_own_page(headers, direct, proxied):
    headers = headers | {"Host": "table:8080"}
    assert [passes(require_own_page, headers, may_be_proxied=each) for each in (False, True)] == [direct, proxied]
