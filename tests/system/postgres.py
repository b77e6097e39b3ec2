"""A private server of PostgreSQL, in a temporary folder. It is Debian's, unless CROUPIER_POSTGRES names another."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

OWNER, PASSWORD = "keeper", "hush-7c1f9e"
_ACCESS = "local all all trust\nhost all all 127.0.0.1/32 scram-sha-256\n"


def wait_for(condition, seconds=30):
    give_up_at = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up_at, f"line {condition.__code__.co_firstlineno} never came true"
        time.sleep(0.02)
    return found


def query(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


def _programs():
    if named := os.environ.get("CROUPIER_POSTGRES"):
        assert Path(named, "initdb").exists(), f"CROUPIER_POSTGRES is {named}, which has no initdb."
        return Path(named).resolve()
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin/postgres"), key=lambda path: float(path.parts[-3]))
    assert versions, "PostgreSQL is missing. Run `make system-packages`."
    return versions[-1].parent


class Server:
    def __init__(self, folder, settings):
        self._programs, self._folder, self._settings = _programs(), folder, settings
        self._user = {"user": "postgres", "cwd": folder} if os.geteuid() == 0 else {}  # it refuses to run as root
        self._databases = 0
        self.log = folder / "log"
        if self._user:
            shutil.chown(folder, "postgres")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        making = ["--username=postgres", "--encoding=UTF8", "--locale=C", "--no-sync", folder / "data"]
        subprocess.run([self._programs / "initdb", *making], check=True, capture_output=True, **self._user)
        (folder / "data/pg_hba.conf").write_text(_ACCESS)

    def start(self):
        options = [f"--{setting}" for setting in (f"port={self.port}", "listen_addresses=127.0.0.1", *self._settings)]
        command = [self._programs / "postgres", "-D", self._folder / "data", "-k", self._folder, *options]
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._user)
        wait_for(self._answers)

    def kill(self):
        """Every process at once, with no chance to write anything more."""
        pid = self._process.pid
        self._process.send_signal(signal.SIGSTOP)
        children = [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        for each in (signal.SIGSTOP, signal.SIGKILL):
            for child in children:
                with suppress(ProcessLookupError):
                    os.kill(child, each)
        self._process.kill()
        self._process.wait()
        wait_for(lambda: not any(map(_is_alive, children)))

    def stop(self):
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    @property
    def is_running(self):
        return self._process.poll() is None

    def as_superuser(self, database="postgres"):
        return f"postgresql://postgres@/{database}?host={self._folder}&port={self.port}"

    def url(self, database, role=OWNER, password=PASSWORD):
        return f"postgresql://{role}:{password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, owner=OWNER, template="template1"):
        self._databases += 1
        query(self.as_superuser(), f"CREATE DATABASE casino{self._databases} OWNER {owner} TEMPLATE {template}")
        return f"casino{self._databases}"

    def add_role(self, name, rights=""):
        query(self.as_superuser(), f"CREATE ROLE {name} LOGIN {rights} PASSWORD '{PASSWORD}'")

    def _answers(self):
        assert self.is_running, self.log.read_text()
        try:
            return query(self.as_superuser(), "SELECT 1")
        except psycopg.OperationalError:
            return False


def _is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@contextmanager
def running_server(*settings):
    with tempfile.TemporaryDirectory(prefix="croupier-floor-") as folder:
        server = Server(Path(folder), settings)
        server.start()
        try:
            server.add_role(OWNER, "CREATEROLE")
            yield server
        finally:
            server.stop()
