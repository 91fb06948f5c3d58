"""Where this copy of the engine was installed from, as a requirement that pip can follow.

The engine is on no package index, so its bare name could fetch a stranger's package. Installers
record the source in `direct_url.json` (PEP 610).
"""

import json
import os
from importlib import metadata
from typing import Any, NamedTuple
from urllib.parse import SplitResult, quote, urlsplit

_KEPT = "%/:@+~!$&'()*,="
"""What needs no escape in a URL's path. A space or a semicolon would end the requirement."""


class Origin(NamedTuple):
    """How to install the engine again."""

    requirement: str | None
    """None if there is no record of it."""
    caveat: str | None = None
    """What may stop the requirement from doing as the user expects."""


def find() -> Origin:
    """The origin of the installed engine."""
    try:
        return _read(json.loads(_record() or ""))
    except (ValueError, LookupError, TypeError, AttributeError):
        return Origin(None, "This copy of Tickwork has no record of where it came from.")


def _record() -> str | None:
    for found in metadata.distributions(name="tickwork"):
        if found.read_text("METADATA"):  # and so not the egg-info that a build leaves behind
            return found.read_text("direct_url.json")
    return None


def _read(record: dict[str, Any]) -> Origin:
    given = urlsplit(record["url"])
    if not given.scheme:
        raise ValueError("not a URL")
    host, path, fragment = _host(given), quote(given.path, _KEPT), []
    if vcs := record.get("vcs_info"):
        host = host or "localhost"  # older pips refuse git+file:///
        path = f"{path.replace('@', '%40')}@{quote(vcs['commit_id'], _KEPT)}"
    elif given.scheme != "file":  # a local archive may be built again, and is trusted anyway
        digest = record.get("archive_info", {}).get("hashes", {}).get("sha256")
        fragment += [f"sha256={quote(digest)}"] if digest else []
    if inside := record.get("subdirectory"):
        fragment.append(f"subdirectory={quote(inside)}")
    url = f"{vcs['vcs'] + '+' if vcs else ''}{given.scheme}://{host}{path}"
    url += f"#{'&'.join(fragment)}" if fragment else ""
    return Origin(f"tickwork @ {url}", _caveat(given, record))


def _host(url: SplitResult) -> str:
    """The host without credentials. Over SSH the user is part of the address, and no secret."""
    host = url.netloc.rpartition("@")[2]
    return f"{url.username}@{host}" if url.scheme == "ssh" and url.username else host


def _caveat(url: SplitResult, record: dict[str, Any]) -> str | None:
    from urllib.request import url2pathname  # slow to import

    if url.query or _host(url) != url.netloc:
        return "The engine's address had a login or a query, which may be secret and was left out."
    if url.scheme == "file" and url.netloc in ("", "localhost"):
        if not os.path.exists(path := url2pathname(url.path)):
            return f"The engine came from {path}, which is no longer there."
        if record.get("dir_info", {}).get("editable"):
            return "The engine is an editable install. Give pip --no-deps to keep it so."
    return None
