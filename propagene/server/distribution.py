"""Fetching Neo4j's jars into the user's cache, once, and checking each against its checksum."""

import hashlib
import logging
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Self

from filelock import FileLock

from propagene.errors import DatabaseError
from propagene.files import user_cache
from propagene.progress import track

logger = logging.getLogger(__name__)

VERSION = "5.26.30"
WAYS_ON = "Use another Neo4j with --uri, or give the command its input files and use no database."


@dataclass(frozen=True)
class Distribution:
    """Neo4j Community and Neo4j Browser in a folder.

    ``checksums`` gives each jar's SHA-256 by its ``group:artifact:version[:classifier]``.
    """

    folder: Path
    checksums: dict[str, str]

    @classmethod
    def pinned(cls) -> Self:
        """Return the release that this package was tested with, whether fetched yet or not."""
        listing = (files(__package__) / "jars.txt").read_text("ascii")
        name = f"neo4j-{VERSION}-{hashlib.sha256(listing.encode()).hexdigest()[:8]}"
        return cls(user_cache() / name, dict(line.split() for line in listing.splitlines()))

    @property
    def class_path(self) -> str:
        # The unpacked Browser comes first, so that it is served with the pages we add to it.
        return os.pathsep.join([str(self.browser.parent), str(self.folder / "lib" / "*")])

    @property
    def browser(self) -> Path:
        return self.folder / "web" / "browser"

    @property
    def is_ready(self) -> bool:
        return self.browser.is_dir() and all(self._jar(jar).exists() for jar in self.checksums)

    def provision(self) -> None:
        """Fetch whatever is missing. A jar takes its place only once it has been checked."""
        if self.is_ready:
            return
        (self.folder / "lib").mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            scratch = self.folder / "scratch"
            shutil.rmtree(scratch, ignore_errors=True)
            if missing := [jar for jar in self.checksums if not self._jar(jar).exists()]:
                logger.info("Fetching Neo4j %s into %s, once.", VERSION, self.folder)
                with ThreadPoolExecutor(8) as pool:
                    fetched = pool.map(lambda jar: self._fetch(jar, scratch), missing)
                    try:
                        list(track(fetched, "Fetching Neo4j", len(missing)))
                    finally:
                        pool.shutdown(cancel_futures=True)
            if not self.browser.is_dir():
                with zipfile.ZipFile(next(self.folder.glob("lib/*.neo4j-browser.*"))) as archive:
                    archive.extractall(scratch / "web")
                self.browser.parent.mkdir(exist_ok=True)
                (scratch / "web" / "browser").replace(self.browser)
            shutil.rmtree(scratch, ignore_errors=True)

    def discard_damaged(self) -> bool:
        """Delete the jars that have changed since they were fetched, and tell if there were any."""
        damaged = [jar for jar in self.checksums if not self._is_sound(jar, self._jar(jar))]
        for jar in damaged:
            self._jar(jar).unlink(missing_ok=True)
        return bool(damaged)

    def _fetch(self, jar: str, scratch: Path) -> None:
        from jgo.maven import MavenContext

        logging.getLogger("jgo").setLevel(logging.ERROR)  # its checksum warnings repeat our error
        mirror = os.environ.get("PROPAGENE_MAVEN_MIRROR", "").rstrip("/")
        remotes = {"mirror": mirror} if mirror else None
        maven = MavenContext(repo_cache=scratch, remote_repos=remotes, timeout=30)
        group, artifact, version, *classifier = jar.split(":")
        release = maven.project(group, artifact).at_version(version)
        try:
            path = release.artifact(classifier="".join(classifier)).resolve()
        except (OSError, RuntimeError) as error:
            # The error's own text can hold the mirror's address, and so its password.
            cause = getattr(error, "strerror", None) or "the repository did not deliver it"
            raise DatabaseError(
                f"Cannot fetch Neo4j's {artifact}: {cause}. Check the connection, or name a "
                f"Maven mirror in PROPAGENE_MAVEN_MIRROR. {WAYS_ON}"
            ) from None
        if not self._is_sound(jar, path):
            raise DatabaseError(
                f"The download of Neo4j's {artifact} has the wrong checksum, and is not used. "
                f"Try again. {WAYS_ON}"
            )
        path.replace(self._jar(jar))

    def _is_sound(self, jar: str, path: Path) -> bool:
        digest = hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else None
        return digest == self.checksums[jar]

    def _jar(self, jar: str) -> Path:
        return self.folder / "lib" / f"{jar.replace(':', '.')}.jar"
