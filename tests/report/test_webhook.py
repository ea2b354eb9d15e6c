import http.server
import json
import threading
import traceback

import pytest

from report.cohorts import eight, named
from twinflow.dropout.errors import DropoutError
from twinflow.dropout.report.webhook import VARIABLE, notify

SECRET = "T000/B000/" + "hush"


@pytest.fixture
def server(monkeypatch):
    class Hook(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def do_GET(self):
            self.send_response(200)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Hook) as server:
        server.posts, server.status = [], 200
        server.url = f"http://127.0.0.1:{server.server_port}/{SECRET}"
        monkeypatch.setenv(VARIABLE, server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("above", "posts"), [("3", 1), ("4", 0), ("49.9%", 1), ("50%", 0)])
def test_it_posts_only_past_the_threshold(server, above, posts):
    assert notify(eight(), above) == bool(posts)
    assert len(server.posts) == posts
    assert all("4 of 8" in post["text"] and "wrong_genome" in post["text"] for post in server.posts)


def test_names_stay_text(server):
    notify(named(["<!channel>", "<script>", "```@here"]), "0")
    _, block, after = server.posts[0]["text"].split("```")
    assert "&lt;!channel&gt;" in block and "@here" in block
    assert "<" not in block and not after


@pytest.mark.parametrize(
    ("status", "ending", "why"), [(404, "", "404"), (302, "", "302"), (200, " x", "InvalidURL")]
)
def test_a_failure_is_an_error_that_keeps_the_secret(server, monkeypatch, status, ending, why):
    server.status = status
    monkeypatch.setenv(VARIABLE, server.url + ending)
    with pytest.raises(DropoutError, match=why) as caught:
        notify(eight(), "0")
    assert SECRET not in "".join(traceback.format_exception(caught.value))


def test_a_bad_threshold_or_no_address_is_refused(server, monkeypatch):
    with pytest.raises(DropoutError, match="such as 3 or 10%"):
        notify(eight(), "0.1")
    monkeypatch.delenv(VARIABLE)
    with pytest.raises(DropoutError, match=VARIABLE):
        notify(eight(), "0")
