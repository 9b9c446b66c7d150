"""Files from a server of the test's own which, like python -m http.server, cannot send a part of a file."""

import gzip
import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from command_line import ARTICLES, as_lines

from jrcnorm.corpus.reader import Reading, read_corpus
from jrcnorm.errors import JrcnormError

pytest.importorskip("aiohttp")

LARGE = as_lines({"id": number, "text": "a" * 10_000} for number in range(700)).encode()
FILES = {"/large.jsonl": LARGE, "/dropped.jsonl": LARGE, "/dropped.jsonl.gz": gzip.compress(LARGE)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        if path not in FILES:
            self.send_error(int(path[1:4]))
            return
        content = FILES[path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content[: len(content) // 2] if "dropped" in path else content)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def fetch():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield lambda path: list(read_corpus([f"http://127.0.0.1:{server.server_port}{path}"], Reading()))
        server.shutdown()


def test_a_large_file_is_read_whole(fetch):
    assert [record.fields["id"] for record in fetch("/large.jsonl")] == list(range(700))


def test_parquet_is_read(fetch):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pyarrow.Table.from_pylist(ARTICLES), content := io.BytesIO())
    FILES["/a.parquet"] = content.getvalue()
    assert [record.fields for record in fetch("/a.parquet")] == ARTICLES


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/403.jsonl", "HTTP 403"),
        ("/500.jsonl", "HTTP 500"),
        ("/404.jsonl", "no such file"),
        ("/dropped.jsonl", "cannot be read"),
        ("/dropped.jsonl.gz", "cannot be read"),
    ],
)
def test_a_failure_is_named_and_the_query_is_not(fetch, path, message):
    with pytest.raises(JrcnormError, match=message) as raised:
        fetch(f"{path}?token=secret")
    assert "secret" not in str(raised.value)
