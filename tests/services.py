"""Real Redis, PostgreSQL, nginx and Caddy on free loopback ports."""

import os
import secrets
import shutil
import signal
import subprocess
from pathlib import Path

import psycopg

from tests.servers import LAN_NAME, LOOPBACK, ROOT, Process, free_port

SECRET_KEY = secrets.token_hex(32)


class MissingProgramError(Exception):
    pass


def program(name, package, *folders):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    if found := shutil.which(name, path=path):
        return found
    raise MissingProgramError(f"Needs {name}: `apt install {package}`, or its like.")


class Redis(Process):
    """Keeps nothing on disk."""

    def __init__(self, folder):
        super().__init__(folder / "redis.log")
        self.program = program("redis-server", "redis-server")
        self.port = free_port()
        self.url = f"redis://{LOOPBACK}:{self.port}/0"

    def start(self):
        command = [self.program, "--bind", LOOPBACK, "--port", str(self.port), "--save", ""]
        self._run_until("Ready to accept connections", lambda: self._spawn(command))
        return self


class PostgreSQL(Process):
    """A new cluster. Under root it runs as nobody, who must be able to reach the folder."""

    # Its fast shutdown; on SIGTERM it would wait for every client to leave.
    stop_signal = signal.SIGINT
    user = "nobody" if os.geteuid() == 0 else None

    def __init__(self, folder):
        super().__init__(folder / "postgresql.log")
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = Path(program("initdb", "postgresql", *debian)).resolve()
        self.program, self.data = initdb.with_name("postgres"), folder / "cluster"
        self.port = free_port()
        if self.user:
            shutil.chown(folder, self.user)
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        command = [initdb, *options, "--no-sync", self.data]
        subprocess.run(command, cwd=folder, user=self.user, capture_output=True, check=True)

    def start(self):
        command = [self.program, "-D", self.data, "-h", LOOPBACK, "-p", str(self.port)]
        command += ["--unix_socket_directories=", "--fsync=off", "--lc_messages=C"]
        self._run_until("ready to accept connections", lambda: self._spawn(command, user=self.user))
        return self

    def url(self, name):
        return f"postgres://postgres@{LOOPBACK}:{self.port}/{name}"

    def new_database(self, template="template1"):
        """Return the settings that put a server on it."""
        name = f"d{secrets.token_hex(6)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return {"DATABASE_URL": self.url(name), "MIDDLEGROUND_SECRET_KEY": SECRET_KEY}


class Nginx(Process):
    """deploy/nginx.conf, edited as an operator would, with a self-signed certificate."""

    def __init__(self, folder):
        super().__init__(folder / "nginx.log")
        self.program, self.folder = program("nginx", "nginx", "/usr/sbin"), folder
        self.port, self.plain_port = free_port(), free_port()
        self.origin = f"https://{LAN_NAME}:{self.port}"
        command = [program("openssl", "openssl"), "req", "-x509", "-subj", f"/CN={LAN_NAME}"]
        command += ["-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem"]
        subprocess.run(
            [*command, "-out", "fullchain.pem"], cwd=folder, capture_output=True, check=True
        )

    def proxy(self, location, servers):
        site = (ROOT / "deploy/nginx.conf").read_text()
        edits = {
            "server app:8000 max_fails=0;": "".join(
                f"server {LOOPBACK}:{s.port} max_fails=0;" for s in servers
            ),
            "/var/www/acme": str(self.folder),
            "listen 443": f"listen {LOOPBACK}:{self.port}",
            "listen 80": f"listen {LOOPBACK}:{self.plain_port}",
            # Not every machine has IPv6.
            "listen [::]": "# listen [::]",
            "/etc/nginx/certs": str(self.folder),
            "location / {": f"location {location} {{",
        }
        for shipped, ours in edits.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{name}_temp_path {self.folder};" for name in buffers)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}\n"
            f"http {{ access_log off; {scratch}\n{site}}}"
        )
        command = [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        # It says this once it has bound its port.
        self._run_until("getrlimit", lambda: self._spawn(command))


class Caddy(Process):
    """deploy/Caddyfile, with a certificate of Caddy's own making."""

    def __init__(self, folder):
        super().__init__(folder / "caddy.log")
        self.program, self.folder, self.port = program("caddy", "caddy"), folder, free_port()
        self.origin = f"https://{LAN_NAME}:{self.port}"

    def proxy(self, server):
        site = (ROOT / "deploy/Caddyfile").read_text()
        offline = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
        edits = {
            "\tlog {": f"{offline}log {{",
            "decide.example.org {": f"{self.origin} {{\nbind {LOOPBACK}",
            "127.0.0.1:8000": f"{LOOPBACK}:{server.port}",
        }
        for shipped, ours in edits.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        (self.folder / "Caddyfile").write_text(site)
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        command = [self.program, "run", "--config", self.folder / "Caddyfile"]
        self._run_until("certificate obtained", lambda: self._spawn(command, env=homes))
