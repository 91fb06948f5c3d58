"""mkdocs hooks: the README is the front page, and the source is laid out as it installs."""

import re
import shutil
import tempfile
import tomllib
from pathlib import Path

from mkdocs.plugins import event_priority
from mkdocs.structure.files import File

ROOT = Path(__file__).parents[2]
_scratch = tempfile.TemporaryDirectory()


@event_priority(100)  # before mkdocstrings, which cannot follow package-dir
def on_config(config):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, folder in project["tool"]["setuptools"]["package-dir"].items():
        shutil.copytree(ROOT / folder, Path(_scratch.name, *package.split(".")), dirs_exist_ok=True)
    config.plugins["mkdocstrings"].config.handlers["python"]["paths"] = [_scratch.name]
    config.mdx_configs.setdefault("toc", {})["slugify"] = _anchor


def _anchor(heading, separator):
    """As a repository's viewer makes it, so that one link serves in both."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", separator)


def on_page_markdown(markdown, **_):
    return markdown.replace("](../README.md", "](index.md")


def on_files(files, config):
    readme = (ROOT / "README.md").read_text(encoding="utf-8").replace("](docs/", "](")
    files.append(File.generated(config, "index.md", content=readme))
    files.append(File.generated(config, "LICENSE", abs_src_path=str(ROOT / "LICENSE")))
    return files
