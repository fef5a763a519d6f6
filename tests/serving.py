"""Running `pnp studio`, and asking it what a browser would."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

COMMAND = [sys.executable, "-m", "pnp", "studio", "--no-browser"]


class Served:
    def __enter__(self):
        self.process = subprocess.Popen([*COMMAND, "--port", "0"], stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.port, self.prefix, self.origin = parts.port, parts.path, f"http://{parts.netloc}"
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def request(self, path, body=None, headers=()):
        """The status and the bytes. A path that starts with / goes without the token."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        path = path if path.startswith("/") else self.prefix + path
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        with connection.getresponse() as response:
            answer = response.status, response.read()
        connection.close()
        return answer

    def state(self):
        return json.loads(self.request("state")[1])["state"]

    def change(self, control, value, **more):
        """The outcome, with the state after it."""
        body = {"control": control, "value": value, "was": self.state()["stamps"].get(control, ""), **more}
        answer = json.loads(self.request("change", json.dumps(body))[1])
        return answer["outcome"] | {"state": answer["state"]}

    def undo(self):
        return json.loads(self.request("undo", b"")[1])["outcome"]

    def upload(self, name, data, kind="picture"):
        return json.loads(self.request(f"upload/{kind}?name={name}", data)[1])
