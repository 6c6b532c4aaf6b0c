import logging

from tournament.hosting.logs import TokenHidingFormatter


def test_a_referee_token_is_hidden_in_the_path_and_in_the_exception():
    token = "k3J-x_9QpLm2Vb7TzA0c"
    error = ValueError(f"no link for {token!r}")
    record = logging.makeLogRecord(
        {"msg": "Failed: %s", "args": (f"/r/{token}/m/4/",), "exc_info": (None, error, None)}
    )
    assert TokenHidingFormatter().format(record) == "Failed: /r/***/m/4/\nValueError: no link for '***'"
