"""The table that sets clvet beside the CTS names the tests that there are."""

import pytest
from cts_table import PAGE, page, table


def test_the_page_is_up_to_date(clvet):
    assert PAGE.read_text(encoding="utf-8") == page(clvet("list").out.split()), (
        "run test_conformance/tests/cts_table.py with the path of clvet"
    )


def test_a_group_that_is_gone_is_an_error(clvet):
    tests = [test for test in clvet("list").out.split() if not test.startswith("api/events/")]
    with pytest.raises(LookupError, match="api/events"):
        table(tests)


def test_a_new_group_comes_last(clvet):
    assert "`api/new`" in table([*clvet("list").out.split(), "api/new/test"]).splitlines()[-1]
