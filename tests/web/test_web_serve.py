"""`score2048 serve` itself. `--lan` is made to listen on loopback only, and its adapters and routes are mocks."""

import io
import queue
import re
import signal
import socket
import sys
from types import SimpleNamespace
from unittest import mock

import cv2
import numpy as np
import pytest
import uvicorn

from score2048 import Collection
from score2048._web import lan, serve, server
from tests.browser import Client
from tests.command import PATIENCE, game, game_bytes, run, running

MODULES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


@pytest.fixture(autouse=True)
def route(monkeypatch):
    """Stands in for the socket that finds the default route. There is no such route until a test gives one."""
    module = mock.MagicMock()
    monkeypatch.setattr(lan, "socket", module)
    route = module.socket.return_value.__enter__.return_value
    route.connect.side_effect = OSError("Network is unreachable")
    return route


def adapters(monkeypatch, *addresses):
    found = [SimpleNamespace(ips=[SimpleNamespace(ip=address)]) for address in addresses]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: found)


def scanned(text):
    lines = [line for line in text.splitlines() if line.startswith(("█", "▀"))]
    picture = np.array([[MODULES[block][half] for block in line] for line in lines for half in (0, 1)], np.uint8)
    square = np.pad(picture[: picture.shape[1]], 4, constant_values=255)
    return cv2.QRCodeDetector().detectAndDecode(np.kron(square, np.ones((6, 6), np.uint8)))[0]


@pytest.fixture
def started(monkeypatch):
    """Calls `serve` up to the point where it would run for ever, and gives the address it listens on and its app."""
    runs = []
    monkeypatch.setattr(
        uvicorn.Server, "run", lambda self, sockets: runs.append((sockets[0].getsockname(), self.config.app))
    )
    monkeypatch.setattr(server, "EVERY_INTERFACE", "127.0.0.1")

    def start(**options):
        serve(**{"port": 0, "lan": False, "open_browser": False, "ocr": "builtin", "four_chance": 0.1} | options)
        return runs[-1]

    return start


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_the_command_serves_until_it_is_interrupted(interrupt):
    with running("serve", "--port", 0, "--no-browser") as process:
        port = re.search(rb"http://127\.0\.0\.1:(\d+)/", process.stderr.readline())[1]
        assert Client(int(port)).upload(game_bytes()).json()["estimate"] == game()[1].estimate
        if sys.platform != "win32":  # where a process cannot be sent Ctrl-C by itself
            process.send_signal(interrupt)
            assert process.communicate(timeout=PATIENCE)[0] == b""
            assert process.returncode == 130


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("serve", "--port", port, "--no-browser")
    assert done.returncode == 1
    assert f"port {port} is already in use" in done.stderr


def test_without_a_port_a_busy_usual_one_is_passed_over(started, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", taken.getsockname()[1])
        (host, port), _ = started(port=None)
    assert host == "127.0.0.1"
    assert port != server.USUAL_PORT


def test_the_browser_is_opened_at_the_page(started, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(server.webbrowser, "open", opened.put)
    (_, port), _ = started(open_browser=True)
    assert opened.get(timeout=PATIENCE) == f"http://127.0.0.1:{port}/"


def test_lan_prints_a_code_of_the_address_with_a_new_token(started, monkeypatch, capsys):
    adapters(monkeypatch, "192.168.1.7")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    (_, port), app = started(lan=True)
    assert scanned(capsys.readouterr().err) == f"http://192.168.1.7:{port}/?token={app.token}"
    assert len(app.token) >= 22
    assert started(lan=True)[1].token != app.token


def test_with_a_collection_the_token_is_kept_privately_until_it_is_renewed(started, monkeypatch, tmp_path):
    adapters(monkeypatch, "192.168.1.7")
    monkeypatch.setattr("click.get_app_dir", lambda name: tmp_path / "settings" / name)
    with Collection(tmp_path / "a.db") as games, Collection(tmp_path / "b.db") as others:

        def token(**options):
            return started(**{"lan": True, "collection": games} | options)[1].token

        first = token()
        (file,) = (tmp_path / "settings/score2048").iterdir()
        assert token() == first != token(collection=others)
        assert first.encode() not in games.path.read_bytes()
        assert first != token(renew_token=True) == token()
        if sys.platform != "win32":
            assert file.stat().st_mode & 0o777 == 0o600
            exposed = token()
            file.chmod(0o644)
            assert token() != exposed


def test_the_default_route_s_address_comes_before_a_virtual_adapter_s(monkeypatch, route):
    adapters(monkeypatch, "192.168.56.1", "10.0.0.23")
    route.connect.side_effect = None
    route.getsockname.return_value = ("10.0.0.23", 50000)
    assert lan.local_hosts() == ["10.0.0.23", "192.168.56.1"]
    lan.socket.socket.assert_called_once_with(lan.socket.AF_INET, lan.socket.SOCK_DGRAM)
    assert [name for name, *_ in route.method_calls] == ["connect", "getsockname"]  # nothing is sent


def test_without_a_default_route_the_home_network_comes_first(monkeypatch):
    adapters(monkeypatch, "127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.4", "10.8.0.2", "192.168.1.7")
    assert lan.local_hosts() == ["192.168.1.7", "10.8.0.2", "172.17.0.1"]


def test_a_computer_on_no_network_says_so(monkeypatch):
    adapters(monkeypatch, "127.0.0.1")
    lan.invite_phone(":2048/", out := io.StringIO())
    assert "no local network" in out.getvalue()


def test_the_code_prints_where_block_characters_cannot(monkeypatch):
    adapters(monkeypatch, "192.168.1.7")
    out = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    lan.invite_phone(":2048/", out)
    assert b"\x1b[7m" in out.buffer.getvalue()
