import logging

import pytest

from tournament.hosting.logs import TokenHidingFormatter


@pytest.mark.parametrize("prefix", ["r", "p"])
def test_a_referees_or_players_token_is_hidden_in_the_path_and_in_the_exception(prefix):
    token = "k3J-x_9QpLm2Vb7TzA0c"
    error = ValueError(f"no link for {token!r}")
    record = logging.makeLogRecord(
        {"msg": "Failed: %s", "args": (f"/{prefix}/{token}/m/4/",), "exc_info": (None, error, None)}
    )
    assert TokenHidingFormatter().format(record) == f"Failed: /{prefix}/***/m/4/\nValueError: no link for '***'"
