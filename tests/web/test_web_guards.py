"""Foreign names appear in headers only: every connection goes to the test's own server on loopback."""

import pytest

from score2048._media.load import MAX_BYTES
from score2048._web import app, bodies
from tests.browser import FORM, form, hosted
from tests.command import blank_bytes

TOKEN = "a-token-for-tests"


@pytest.fixture(scope="module")
def locked():
    with hosted(token=TOKEN) as client:
        yield client


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example:80", "127.0.0.1@other.example", ""])
def test_a_foreign_host_is_refused(client, host):
    assert client.ask("/", headers={"Host": host}).status == 403
    assert client.upload(blank_bytes(), headers={"Host": host}).status == 403


@pytest.mark.parametrize("host", ["localhost", "LocalHost:8080", "127.0.0.1:8080", "[::1]:8080", "[::1]"])
def test_this_computer_s_names_are_accepted(client, host):
    assert client.upload(blank_bytes(), headers={"Host": host, "Origin": f"http://{host}"}).status == 200


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", ""])
def test_a_foreign_origin_is_refused(client, origin):
    assert client.upload(blank_bytes(), headers={"Origin": origin}).status == 403


@pytest.mark.parametrize("waiting", [{}, {"Expect": "100-continue"}])
def test_an_oversized_upload_is_refused_before_any_of_it_is_sent(client, waiting):
    answer = client.ask("/api/read", b"", FORM | waiting | {"Content-Length": str(2 * MAX_BYTES)})
    assert (answer.status, answer.json()["status"]) == (413, "error")
    assert "200 MB" in answer.json()["message"]


@pytest.mark.parametrize("size", [1_001, 100_000])
def test_an_upload_of_undeclared_length_is_held_to_the_limit(monkeypatch, size):
    monkeypatch.setattr(app, "FILE_LIMIT", bodies.Limit(1_000, "too large"))
    with hosted() as client:
        assert client.ask("/api/read", iter([form(bytes(size))]), FORM).status == 413


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/nothing"])
def test_every_answer_has_a_strict_policy(client, path):
    headers = client.ask(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")


@pytest.mark.parametrize("name", ["../app.py", "..%2Fapp.py", "..%5Capp.py", "%00"])
def test_only_the_page_s_own_files_are_served(client, name):
    assert client.ask(f"/static/{name}").status == 404


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9"])
def test_with_a_token_every_request_needs_it(locked, query):
    answers = [locked.ask(path + query) for path in ("/", "/static/main.js", "/nothing")]
    answers += [locked.ask(path + query, "[]") for path in ("/api/read", "/page/read", "/page/correct", "/page/export")]
    assert {(answer.status, answer.headers["Set-Cookie"]) for answer in answers} == {(403, None)}


def test_the_token_works_in_the_address_a_cookie_or_a_header(locked):
    first = locked.ask(f"/?token={TOKEN}")
    cookie, *attributes = first.headers["Set-Cookie"].split("; ")
    assert first.status == 200
    assert "HttpOnly" in attributes
    assert locked.upload(blank_bytes(), headers={"Cookie": cookie}).status == 200
    assert locked.upload(blank_bytes(), headers={"Authorization": f"Bearer {TOKEN}"}).status == 200
    assert locked.upload(blank_bytes(), headers={"Cookie": cookie, "Origin": "http://other.example"}).status == 403
