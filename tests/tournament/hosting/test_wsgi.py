"""Bodies that are not whole, on any WSGI server."""

import io
import json
from wsgiref.util import setup_testing_defaults

import pytest

from tournament.hosting.bodies import whole_bodies
from tournament.wsgi import application


def call(site, address, **variables):
    environ, statuses = {"PATH_INFO": address, "HTTP_HOST": "localhost", **variables}, []
    setup_testing_defaults(environ)
    answer = site(environ, lambda status, headers: statuses.append(int(status[:3])))
    return statuses[0], answer


def post(address, body, length):
    status, answer = call(application, address, REQUEST_METHOD="POST", CONTENT_LENGTH=length, **{"wsgi.input": body})
    return status, b"".join(answer).decode()


def test_a_body_that_ends_early_never_reaches_django():
    status, text = post("/api/v1/tournaments", io.BytesIO(b"{}"), "3")
    assert (status, json.loads(text)) == (
        400,
        {"detail": "The request was cut short, so nothing was saved. Send it again."},
    )


def test_a_connection_that_breaks_is_a_body_that_ends_early():
    class Broken:
        def read(self, size):
            raise ConnectionResetError

    status, text = post("/account/sign-in/", Broken(), "3")
    assert (status, "途中で切れた" in text) == (400, True)


def test_an_upload_that_the_disk_cannot_take_is_refused_with_the_cause(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    status, text = post("/account/sign-in/", io.BytesIO(bytes(10**6)), str(10**6))
    assert (status, "cannot write to its disk" in text) == (503, True)


def test_a_strangers_large_upload_never_touches_the_disk(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    lengths = []

    def site(environ, start_response):
        lengths.append(environ["CONTENT_LENGTH"])
        with pytest.raises(OSError, match="too large"):
            environ["wsgi.input"].read(1)
        start_response("413 Too large", [])

    body = {"CONTENT_LENGTH": "3000000", "wsgi.input": io.BytesIO(bytes(3_000_000))}
    assert call(whole_bodies(site, largest=10**7), "/", **body)[0] == 413
    assert lengths == ["3000000"]
