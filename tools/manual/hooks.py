"""mkdocs hooks: the README is the front page, and anchors are those of a repository's viewer."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

ROOT = Path(__file__).parents[2]
TOP_PAGES = {
    "README.md": "index.md",
    "CHANGELOG.md": "CHANGELOG.md",
    "CONTRIBUTING.md": "CONTRIBUTING.md",
}


def on_config(config: MkDocsConfig) -> None:
    config.mdx_configs.setdefault("toc", {})["slugify"] = _anchor


def _anchor(heading: str, separator: str) -> str:
    """As a repository's viewer makes it, so that one link serves in both."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", separator)


def on_page_markdown(markdown: str, **_: object) -> str:
    for name, page in TOP_PAGES.items():
        markdown = markdown.replace(f"](../{name}", f"]({page}")
    return markdown


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for name, page in TOP_PAGES.items():
        text = (ROOT / name).read_text(encoding="utf-8").replace("](docs/", "](")
        files.append(File.generated(config, page, content=text))
    files.append(File.generated(config, "LICENSE", abs_src_path=str(ROOT / "LICENSE")))
    return files
