import pytest
from django.db import OperationalError, connection

pytestmark = pytest.mark.django_db


def test_a_working_server_says_so(client):
    response = client.get("/health")
    assert (response.status_code, response.json()) == (200, {"status": "ok"})
    assert "no-store" in response["Cache-Control"]


def test_a_server_without_its_database_says_so(client):
    def gone(*arguments):
        raise OperationalError("server closed the connection")

    with connection.execute_wrapper(gone):
        response = client.get("/health")
    assert (response.status_code, response.json()) == (503, {"status": "no database"})


def test_the_api_words_an_outage_in_json(client):
    def gone(*arguments):
        raise OperationalError("server closed the connection")

    client.raise_request_exception = False
    with connection.execute_wrapper(gone):
        response = client.get("/api/v1/tournaments")
    reason = "The server cannot use its database just now. Tell the organiser. Everything saved so far is safe."
    assert (response.status_code, response.json()) == (503, {"detail": reason})
