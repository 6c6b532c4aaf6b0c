"""The real server, and clients that stall, hang up or never read."""

import json
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPResponse
from urllib.parse import urlencode
from urllib.request import Request
from uuid import uuid4

import pytest

from tests.serving import PATIENCE, manage, manage_after, serving
from tournament.middleware import LARGEST_UPLOAD

pytestmark = pytest.mark.slow

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
UPLOAD = {"Content-Type": "multipart/form-data; boundary=cut"}
CHUNKED = {"Transfer-Encoding": "chunked"}
HALF_A_POST = b"POST /account/sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 40\r\n\r\nusername=half"
NAMES = [f"Player {number}" for number in range(60)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hall")
    with serving(folder) as site:
        site.submit(site.join_path, {"username": "owner", "password1": "megane-2002", "password2": "megane-2002"})
        token = manage(folder, "api_token", "owner").stdout.strip()
        site.api_headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        yield site


@pytest.fixture
def slug(site):
    """A new event of two players."""
    slug = f"cup-{uuid4().hex[:8]}"
    plan = {"slug": slug, "name": "Cup", "game": "moemoe", "players": ["A", "B"], "stages": [{"format": "league"}]}
    api(site, "", plan)
    return slug


def api(site, path, body=None, method=None):
    data = body and json.dumps(body).encode()
    answer = site._open(Request(f"{site.url}/api/v1/tournaments{path}", data, site.api_headers, method=method))
    assert answer.status < 300, answer.text
    return json.loads(answer.text)


def names_in(site, slug):
    return [player["name"] for player in api(site, f"/{slug}/players")]


def connect(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=PATIENCE)


def head(site, path, headers, method="POST"):
    """The start of a request from the signed-in organiser."""
    cookies = {cookie.name: cookie.value for cookie in site.cookies}
    ours = {"Cookie": "; ".join(map("=".join, cookies.items())), "X-CSRFToken": cookies["csrftoken"]}
    lines = [f"{name}: {value}" for name, value in ({"Host": "localhost"} | ours | headers).items()]
    return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode()


def answer_on(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read().decode()


def send(site, path, headers, body):
    length = {} if "Transfer-Encoding" in headers else {"Content-Length": len(body)}
    with connect(site) as connection:
        connection.sendall(head(site, path, length | headers) + body)
        return answer_on(connection)


def hang_up(site, path, headers, body, missing):
    length = {} if "Transfer-Encoding" in headers else {"Content-Length": len(body)}
    with connect(site) as connection:
        connection.sendall(head(site, path, length | headers) + body[:-missing])
        # Only for sending, so that the test can wait until the server has finished with it.
        connection.shutdown(socket.SHUT_WR)
        while connection.recv(4096):
            pass


def in_chunks(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


def upload(name, content):
    return b'--cut\r\nContent-Disposition: form-data; name="%s"; filename="a"\r\n\r\n%s\r\n--cut--\r\n' % (
        name,
        content,
    )


@pytest.mark.parametrize(
    ("count", "said"),
    [(32, HALF_A_POST), (600, HALF_A_POST), (600, HALF_A_POST[:40])],
    ids=["32 bodies", "600 bodies", "600 headers"],
)
def test_pages_and_saves_go_on_beside_connections_that_went_quiet(site, slug, count, said):
    with ExitStack() as phones:
        for _ in range(count):
            phones.enter_context(connect(site)).sendall(said)
        (match,) = api(site, f"/{slug}/matches")
        result = {"entry_id": str(uuid4()), "version": match["version"], "scores": [12, 43]}
        api(site, f"/{slug}/matches/{match['id']}/result", result, "PUT")
        assert "+31" in site.get(f"/t/{slug}/").text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_a_low_limit_on_open_files_does_not_keep_phones_out(tmp_path):
    files = "resource.RLIMIT_NOFILE"
    limited = manage_after(f"import resource; resource.setrlimit({files}, (64, resource.getrlimit({files})[1]))")
    with serving(tmp_path, command=limited) as site, ExitStack() as phones:
        for _ in range(100):
            phones.enter_context(connect(site))
        assert site.get("/health").status == 200


def test_connections_that_go_quiet_are_dropped(tmp_path):
    impatient = manage_after("from tournament.hosting import gateway; gateway.QUIET_SECONDS = 1")
    with serving(tmp_path, command=impatient) as site, connect(site) as in_body, connect(site) as in_headers:
        in_body.sendall(HALF_A_POST)
        in_headers.sendall(HALF_A_POST[:40])
        status, text = answer_on(in_body)
        assert (status, "保存していません" in text) == (408, True)
        assert (in_body.recv(1), in_headers.recv(1)) == (b"", b"")


def test_a_body_that_pauses_is_saved_when_the_rest_comes(site, slug):
    body = urlencode({"players": "Aoi\nRen"}).encode()
    with connect(site) as phone:
        phone.sendall(head(site, f"/organise/t/{slug}/players/", FORM | {"Content-Length": len(body)}) + body[:-2])
        assert names_in(site, slug) == ["A", "B"]
        phone.sendall(body[-2:])
        assert answer_on(phone)[0] == 302
    assert names_in(site, slug) == ["A", "B", "Aoi", "Ren"]


def test_a_score_that_is_cut_short_is_not_saved(site, slug):
    (match,) = api(site, f"/{slug}/matches")
    body = urlencode({"entry_id": uuid4(), "follows": match["version"], "score_0": 12, "score_1": 43}).encode()
    path = f"/referee/{slug}/matches/{match['id']}/new/totals/"
    hang_up(site, path, FORM, body, missing=1)
    assert send(site, path, FORM, body)[0] == 302
    assert "+31" in site.get(f"/t/{slug}/").text


@pytest.mark.parametrize(("framing", "frame"), [({}, bytes), (CHUNKED, in_chunks)], ids=["length", "chunks"])
def test_pasted_names_that_are_cut_short_are_not_saved(site, slug, framing, frame):
    body = urlencode({"players": "\n".join(NAMES)}).encode()
    hang_up(site, f"/organise/t/{slug}/players/", FORM | framing, frame(body), missing=len(body) // 2)
    assert names_in(site, slug) == ["A", "B"]


@pytest.mark.parametrize(("framing", "frame"), [({}, bytes), (CHUNKED, in_chunks)], ids=["length", "chunks"])
def test_the_api_saves_a_body_only_if_it_is_whole(site, slug, framing, frame):
    path, body = f"/api/v1/tournaments/{slug}/players", frame(json.dumps({"players": ["Aoi"]}).encode())
    hang_up(site, path, site.api_headers | framing, body, missing=9)
    assert names_in(site, slug) == ["A", "B"]
    assert send(site, path, site.api_headers | framing, body)[0] == 201
    assert names_in(site, slug) == ["A", "B", "Aoi"]


def test_a_form_in_chunks_is_told_to_give_its_length(site, slug):
    status, text = send(site, f"/organise/t/{slug}/players/", FORM | CHUNKED, in_chunks(b"players=Aoi"))
    assert (status, "needs a Content-Length" in text) == (411, True)


def test_a_large_upload_is_imported_only_if_it_is_whole(site, slug):
    archive = site.get(f"/organise/t/{slug}/data/archive.json").text.replace(slug, f"{slug}-copy")
    body = upload(b"archive", archive.encode().ljust(5_000_000))
    hang_up(site, "/organise/import/", UPLOAD, body, missing=1)
    assert site.get(f"/organise/t/{slug}-copy/").status == 404
    assert send(site, "/organise/import/", UPLOAD, body)[0] == 302
    assert names_in(site, f"{slug}-copy") == ["A", "B"]


def test_an_upload_past_the_limit_hears_why_once_it_has_been_sent(site):
    status, text = send(site, "/organise/import/", UPLOAD, upload(b"archive", bytes(LARGEST_UPLOAD)))
    assert (status, "an archive of 32 MB" in text) == (413, True)


@pytest.mark.parametrize("path", ["/organise/import/", "/api/v1/tournaments"])
def test_an_enormous_body_is_refused_before_it_is_sent(site, path):
    assert send(site, path, site.api_headers | {"Content-Length": 10**10}, b"")[0] == 413


def test_pages_go_on_beside_clients_that_never_read_their_answers(site):
    # Each asks for 23 MB, far more than the system will hold for it.
    request = head(site, "/static/vendor/bootstrap/bootstrap.min.css", {}, "GET") * 100
    with ExitStack() as clients:
        for _ in range(32):
            clients.enter_context(connect(site)).sendall(request)
        assert [site.get("/").status for _ in range(50)] == [200] * 50
