"""Check that the `score2048` on PATH reads two screenshots without Tesseract, and serves its page."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener


def check_reading(fixtures: Path) -> None:
    assert shutil.which("tesseract") is None, "Tesseract is on PATH"
    labels = map(json.loads, (fixtures / "labels.jsonl").read_text("utf-8").splitlines())
    chosen = [label for label in labels if {"classic", "phone"} <= set(label["tags"]) and label["board"]][:2]
    assert len(chosen) == 2, "two fixtures are needed, so that the workers run too"
    command = ["score2048", "--jobs", "2", "--format", "json", *(fixtures / label["file"] for label in chosen)]
    records = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    for label, record in zip(chosen, records, strict=True):
        assert (record["board"], record["in_game"]) == (label["board"], label["score"]), record
        print(f"{label['file']}: estimate {record['estimate']}, in-game score {record['in_game']}")


def check_page() -> None:
    command = ["score2048", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            assert b"Try an example" in fetch(address)
            assert all(fetch(f"{address}static/{name}") for name in ("main.js", "page.css", "look.css"))
            head = b'--border\r\nContent-Disposition: form-data; name="file"; filename="example.png"\r\n\r\n'
            form = head + fetch(f"{address}static/example.png") + b"\r\n--border--\r\n"
            headers = {"Content-Type": "multipart/form-data; boundary=border"}
            record = json.loads(fetch(Request(f"{address}api/read", form, headers)))
            assert record["status"] == "ok", record
            print(f"the page's example: estimate {record['estimate']}")
        finally:
            server.kill()


def fetch(request: str | Request) -> bytes:
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return response.read()


if __name__ == "__main__":
    check_reading(Path(sys.argv[1]))
    check_page()
