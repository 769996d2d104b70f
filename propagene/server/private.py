"""A project's own Neo4j: starting it, finding it again and stopping it."""

import json
import logging
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from filelock import FileLock

from propagene.errors import DatabaseError
from propagene.files import StrPath, replacing
from propagene.server import java
from propagene.server.distribution import WAYS_ON, Distribution
from propagene.server.settings import HOST, Ports, configuration

logger = logging.getLogger(__name__)

USERNAME = "neo4j"
DEFAULT_PROJECT = ".propagene"
START_SECONDS = 600


def find_project() -> Path:
    """Give the nearest project in the current folder or above it, or else one to make here.

    As git does, the search stays on one file system and passes over other users' projects.
    """
    here = Path.cwd()
    for folder in (here, *here.parents):
        with suppress(OSError):
            if folder.stat().st_dev != here.stat().st_dev:
                break
            project = folder / DEFAULT_PROJECT
            is_own = sys.platform == "win32" or project.stat().st_uid == os.getuid()
            if project.is_dir() and (is_own or folder == here):
                return project
    return here / DEFAULT_PROJECT


class PrivateServer:
    """The Neo4j that lives in a project folder, and outlives the command that starts it.

    ``pages`` gives the files to serve beside Neo4j Browser, by name, and ``opening`` a command for
    Browser to run after each login.
    """

    def __init__(
        self, project: StrPath | None, pages: Callable[[], Mapping[str, str]], opening: str
    ) -> None:
        given = project or os.environ.get("PROPAGENE_PROJECT") or find_project()
        self.project = Path(given).expanduser().resolve()
        self.home = self.project / "server"
        self.password_file = self.home / "password"
        self.log = self.home / "console.log"
        self._data = self.home / "data"
        self._ports_file = self.home / "ports.json"
        self._pages = pages
        self._opening = opening

    @property
    def has_store(self) -> bool:
        return (self._data / "databases").exists()

    @property
    def password(self) -> str:
        return self.password_file.read_text("ascii").strip()

    @property
    def ports(self) -> Ports:
        try:
            return Ports(**json.loads(self._ports_file.read_bytes()))
        except OSError, ValueError:
            return Ports()

    def process(self) -> psutil.Process | None:
        """Find the server, if it is running."""
        return java.find_server(self.home, self.ports.bolt)

    def has_started(self) -> bool:
        """Tell whether the server is ready for use."""
        is_up = re.search(r"INFO +Started\.", self._output())
        return bool(is_up) and self._is_in_place(self.process())

    def status(self) -> dict[str, Any]:
        """Tell whether the server is running, and how to reach it if so."""
        ports = self.ports
        running = bool(self.process() and ports.bolt)
        login = f"{ports.pages}/?dbms=bolt://{USERNAME}@{HOST}:{ports.bolt}"
        return {
            "running": running,
            "uri": ports.uri if running else None,
            "username": USERNAME,
            "password_file": str(self.password_file),
            "browser": login if running else None,
        }

    def start(self) -> None:
        """Return once the server answers, having fetched and started it if need be."""
        if self.has_started():
            return
        for attempts_left in (2, 1, 0):
            self._launch()
            deadline = time.monotonic() + START_SECONDS
            while self.process() and time.monotonic() < deadline:
                if self.has_started():
                    logger.info("Neo4j is up at %s, and stays up until `%s`.", *self._directions())
                    return
                time.sleep(0.1)
            self.stop()
            output = self._output()
            passing = "already in use" in output or Distribution.pinned().discard_damaged()
            if not (passing and attempts_left):
                raise DatabaseError(
                    f"Neo4j did not start: {java.cause(output)}. See {self.log}. {WAYS_ON}"
                )

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Let the server start while the block runs. If the block fails, undo that.

        A server with no store is only set up, so that :meth:`import_store` can make one.
        """
        if self.process() or not Distribution.pinned().is_ready:
            yield
            return
        with ThreadPoolExecutor(1) as pool:
            # If it fails, start() tries again and says why.
            launch = pool.submit(self._launch, set_up_only=not self.has_store)
            try:
                yield
            except BaseException:
                if not launch.exception() and launch.result():
                    self.stop()
                raise

    def import_store(
        self, write_files: Callable[[Path], list[str]], is_unused: Callable[[], bool]
    ) -> bool:
        """Make the store with the offline importer, and tell whether that was done.

        ``write_files`` fills a folder, and gives the importer's options. The store is made there
        and then moved into place, so it is whole or absent. It takes the place of another only if
        the running server ``is_unused``, which is then stopped.
        """

        def is_free() -> bool:
            return is_unused() if self.has_started() else not (self.has_store or self.process())

        self._launch(set_up_only=True)
        with self._lock():
            if not is_free():
                return False
            for interrupted in self.home.glob("import-*"):
                shutil.rmtree(interrupted, ignore_errors=True)
            with TemporaryDirectory(prefix="import-", dir=self.home) as name:
                scratch = Path(name)
                if failure := java.run_importer(
                    Distribution.pinned(), scratch, write_files(scratch)
                ):
                    logger.debug("The offline importer failed: %s.", failure)
                if failure or not is_free():
                    return False
                self.stop()
                but_the_graph = shutil.ignore_patterns("neo4j")
                shutil.copytree(
                    self._data, scratch / "data", ignore=but_the_graph, dirs_exist_ok=True
                )
                self._data.replace(scratch / "unused")
                (scratch / "data").replace(self._data)
        return True

    def stop(self) -> bool:
        """Stop the server, and tell whether it was running."""
        process = self.process()
        java.end(process, gently=self._is_in_place(process))
        return process is not None

    def command(self, action: str) -> str:
        """Spell out the ``db`` command that acts on this server from the current folder."""
        here = self.project == PrivateServer(None, self._pages, self._opening).project
        words = ["propagene", "db", action, *["--project", str(self.project)] * (not here)]
        return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)

    def _is_in_place(self, process: psutil.Process | None) -> bool:
        """Tell whether a server's folder is where it was. If not, it must write no more."""
        return process is not None and java.was_started_in(process, self.home) and self.log.exists()

    def _directions(self) -> tuple[str, str]:
        return self.ports.uri, self.command("stop")

    def _output(self) -> str:
        return self.log.read_text("utf-8", "replace") if self.log.exists() else ""

    def _lock(self) -> FileLock:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.home / "lock")

    def _launch(self, *, set_up_only: bool = False) -> bool:
        distribution = Distribution.pinned()
        distribution.provision()
        with self._lock():
            if self._is_in_place(self.process()):
                return False
            java.end(self.process(), gently=False)  # its folder was moved or deleted under it
            java.end(java.find_claimant(self.home), gently=False)  # and this one has its place
            has_users = (self._data / "databases" / "system").exists()
            if not (has_users or (self._data / "dbms" / "auth.ini").exists()):
                self._choose_password(distribution)
            if set_up_only:
                return False
            logger.info("Starting Neo4j in %s.", self.project)
            ports = self.ports.or_free()
            files = {distribution.browser / name: text for name, text in self._pages().items()}
            files[self.home / "conf" / "neo4j.conf"] = configuration(ports, self._opening)
            files[self._ports_file] = json.dumps(asdict(ports))
            for path, text in files.items():
                with replacing(path) as draft:
                    draft.write_text(text, "utf-8")
            java.launch_server(distribution, self.home, self.log)
            return True

    def _choose_password(self, distribution: Distribution) -> None:
        (self.home / ".gitignore").write_text("*\n")
        self.password_file.touch(mode=0o600)
        self.password_file.write_text(secrets.token_hex(16), "ascii")
        failure = java.set_password(distribution, self.home, self.password)
        if failure and distribution.discard_damaged():
            distribution.provision()
            failure = java.set_password(distribution, self.home, self.password)
        if failure:
            raise DatabaseError(f"Neo4j cannot be set up in {self.home}: {failure}. {WAYS_ON}")
