"""A mock chat webhook on loopback:  webhook.py FOLDER

It writes its port to FOLDER/port, each message to FOLDER/posts, and the last query string to FOLDER/query.
While FOLDER/down exists it refuses them, with the status and the optional Retry-After that are in that file.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

folder = Path(sys.argv[1])


class Webhook(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        """Where its redirects lead: a page that takes no message."""
        self.send_response(200)
        self.end_headers()

    def refuse(self, status: str, retry_after: str = "") -> None:
        self.send_response(int(status))
        self.send_header("Location", "/moved")
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.end_headers()

    def do_POST(self) -> None:
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path, _, query = self.path.partition("?")
        if (folder / "down").exists():
            self.refuse(*(folder / "down").read_text().split())
        elif (path, self.headers["Content-Type"]) != ("/hooks/secret", "application/json"):
            self.send_error(400)
        else:
            (folder / "query").write_text(query)
            with (folder / "posts").open("a") as posts:
                print(json.dumps(message), file=posts)
            self.send_response(204)
            self.end_headers()


server = HTTPServer(("127.0.0.1", 0), Webhook)
(folder / "posts").touch()
(folder / "port").write_text(str(server.server_port))
server.serve_forever()
