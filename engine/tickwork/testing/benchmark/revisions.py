"""A copy of a git revision. Nothing in the repository is written."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tickwork.core.errors import NotFound, Refused


def root_of(folder: Path) -> Path:
    """The top of the working tree that holds a folder."""
    return Path(_git(folder, "rev-parse", "--show-toplevel").removesuffix("\n")).resolve()


def commit_of(root: Path, revision: str) -> str:
    """The hash that a branch, a tag or the like stands for."""
    try:
        found = _git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except Refused:
        raise NotFound(
            f"git knows no revision {revision!r} in {root}; a shallow clone must fetch it first"
        ) from None
    return found.strip()


def export(root: Path, commit: str, into: Path) -> None:
    """Write a commit's files into a folder, with those of the submodules that are checked out."""
    into.mkdir(parents=True, exist_ok=True)
    # Through an index of its own: `git archive` would leave out what is marked export-ignore.
    with TemporaryDirectory() as folder:
        index = os.path.join(folder, "index")
        _git(root, "read-tree", commit, index=index)
        _git(root, "checkout-index", "--all", f"--prefix={into.as_posix()}/", index=index)
    for line in _git(root, "ls-tree", "-rz", commit).split("\0")[:-1]:
        about, _, path = line.partition("\t")
        _, kind, inner = about.split()
        if kind == "commit" and (root / path / ".git").exists():
            export(root / path, inner, into / path)


def _git(folder: Path, *arguments: str, index: str | None = None) -> str:
    settings = "core.splitIndex=false", "core.sparseCheckout=false", "core.fsmonitor=false"
    command = ["git", *(word for each in settings for word in ("-c", each)), *arguments]
    # A git hook sets these for its own repository and folder.
    environment = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_INDEX_FILE")}
    environment |= {"GIT_INDEX_FILE": index} if index else {}
    try:
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    except OSError as error:
        raise Refused(f"git cannot be run in {folder}: {error.strerror}") from None
    if done.returncode:
        raise Refused(f"git, in {folder}: {os.fsdecode(done.stderr).strip()}")
    return os.fsdecode(done.stdout)
