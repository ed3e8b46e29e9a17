"""A mock chat webhook on loopback:  webhook.py FOLDER

It writes its port to FOLDER/port and each message to FOLDER/posts, and refuses them while FOLDER/down exists.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

folder = Path(sys.argv[1])


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if (folder / "down").exists():
            self.send_error(503)
        elif (self.path, self.headers["Content-Type"]) != ("/hooks/secret", "application/json"):
            self.send_error(400)
        else:
            with (folder / "posts").open("a") as posts:
                print(json.dumps(message), file=posts)
            self.send_response(204)
            self.end_headers()


server = HTTPServer(("127.0.0.1", 0), Webhook)
(folder / "posts").touch()
(folder / "port").write_text(str(server.server_port))
server.serve_forever()
