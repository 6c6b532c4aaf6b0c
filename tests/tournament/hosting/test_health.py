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
