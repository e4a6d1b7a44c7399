"""The documented nginx recipe, on loopback, with a self-signed certificate."""

import socket
import subprocess
from contextlib import contextmanager

from tests.programs import NGINX, OPENSSL, free_port
from tests.server import LAN_NAME, ROOT
from tests.visitor import eventually

# The logs are on, as Debian has them, so the recipe itself has to keep tokens out.
MAIN = """
daemon off; master_process off; pid nginx.pid; error_log error.log info;
events {}
http {
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include sixfold.conf;
}
"""


class Nginx:
    def __init__(self, folder):
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://{LAN_NAME}:{self.port}"
        self.program, self.openssl = NGINX.get(), OPENSSL.get()

    @property
    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))

    def recipe(self, server):
        """Only names, ports and paths change."""
        recipe = (ROOT / "docs" / "nginx.conf").read_text()
        for documented, here in {
            "/etc/letsencrypt/live/dice.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "dice.example.org": LAN_NAME,
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
        }.items():
            assert documented in recipe
            recipe = recipe.replace(documented, here)
        return recipe

    @contextmanager
    def in_front_of(self, server):
        (self.folder / "nginx.conf").write_text(MAIN)
        (self.folder / "sixfold.conf").write_text(self.recipe(server))
        certify = "req -x509 -nodes -newkey rsa:2048 -keyout privkey.pem -out fullchain.pem -subj"
        command = [self.openssl, *certify.split(), f"/CN={LAN_NAME}"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
        command = [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]
        with subprocess.Popen(command) as process:
            try:
                eventually(lambda: process.poll() is not None or self.is_listening())
                assert process.poll() is None, self.logs
                yield self
            finally:
                process.terminate()

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
