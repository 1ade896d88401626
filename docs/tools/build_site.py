"""Builds the manual into FOLDER/site with Zensical: `python build_site.py CHECKOUT FOLDER`.

The pages are written for GitHub. This copies them to FOLDER/pages, restyled for a site, with every file that
they link to. It checks that those files exist, and Zensical checks the anchors.
"""

import posixpath
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from textwrap import indent
from typing import Any
from urllib.parse import quote, unquote, urlsplit

CONFIG = "docs/tools/zensical.toml"
PICTURES = {".gif", ".jpg", ".png", ".svg", ".webp"}

FENCE = r"^ *```.*?^ *```$"
# Code comes first, so that what only looks like a link in it is passed over.
LINK = re.compile(rf"{FENCE}|`[^`\n]*`|\]\((?P<address>[^)\s]+)", re.M | re.S)
SHALLOW_INDENT = re.compile(rf"(?P<code>{FENCE})|^ {{2,3}}(?=\S)", re.M | re.S)
RUST = re.compile(r"^```rust\n.*?^```$", re.M | re.S)
HIDDEN_LINE = re.compile(r"^ *#( .*)?\n", re.M)
FOLD = re.compile(r"^<details(?: open)?><summary>(.*?)</summary>\n(.*?)^</details>\n", re.M | re.S)


class Manual:
    """The files of the site, by their paths, and what is wrong with them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: dict[str, bytes] = {}
        self.faults: list[str] = []
        self.pages = list(pages_in(tomllib.loads(self.read(CONFIG))["project"]["nav"]))
        for page in sorted(root.glob("docs/*.md")):
            self.require_listed(page.relative_to(root).as_posix())
        for name in self.pages:
            if (root / name).is_file():
                self.files[name] = restyled(self.relinked(name)).encode()
            else:
                self.faults.append(f"{CONFIG} lists {name}, which does not exist")

    def read(self, name: str) -> str:
        return (self.root / name).read_text("utf-8")

    def require_listed(self, page: str) -> None:
        if page not in self.pages:
            self.faults.append(f'{page} is not in the navigation: add "{page}" to `nav` in {CONFIG}')

    def relinked(self, page: str) -> str:
        """A page, with its links leading to what the site has."""
        text = self.read(page)

        def follow(link: re.Match[str]) -> str:
            address = urlsplit(link["address"] or "")
            if address.scheme or not address.path:
                return link[0]
            name = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(address.path)))
            if (self.root / name).is_dir():
                name += "/README.md"
            if name.startswith(("../", "/")) or not (self.root / name).is_file():
                line = text.count("\n", 0, link.start()) + 1
                self.faults.append(
                    f"{page}:{line}: the link to {link['address']} is broken: there is no {name}"
                )
                return link[0]
            path = posixpath.relpath(self.bring(name), posixpath.dirname(page) or ".")
            return "](" + address._replace(path=quote(path)).geturl()

        return LINK.sub(follow, text)

    def bring(self, name: str) -> str:
        """Adds a file that a page links to. Gives its path in the site."""
        suffix = PurePosixPath(name).suffix
        if suffix == ".md":
            self.require_listed(name)
        elif suffix in PICTURES:
            self.files[name] = (self.root / name).read_bytes()
        else:
            # Zensical passes over names that start with a dot.
            page = f"source/{name}.md".replace("/.", "/_")
            self.files[page] = listing(name, self.read(name)).encode()
            return page
        return name


def pages_in(nav: Any) -> Iterator[str]:
    if isinstance(nav, str):
        yield nav
    else:
        for entry in nav.values() if isinstance(nav, dict) else nav:
            yield from pages_in(entry)


def restyled(text: str) -> str:
    """Hides the lines that rustdoc hides, indents lists by four, and makes tabs of folded examples."""
    # Zensical takes a fence with one of rustdoc's attributes for plain text.
    text = text.replace("```rust,no_run\n", "```rust\n")
    text = RUST.sub(lambda example: HIDDEN_LINE.sub("", example[0]), text)
    text = SHALLOW_INDENT.sub(lambda found: found["code"] or "    ", text)
    return FOLD.sub(lambda fold: f'=== "{fold[1]}"\n{indent(fold[2], "    ")}', text)


def listing(name: str, source: str) -> str:
    """A page that shows a source file, and stays out of the search."""
    language = PurePosixPath(name).suffix[1:] or "text"
    return f"---\nsearch:\n  exclude: true\n---\n\n# `{name}`\n\n`````{language}\n{source.rstrip()}\n`````\n"


def main(root: Path, folder: Path) -> None:
    manual = Manual(root)
    if manual.faults:
        sys.exit("\n".join(dict.fromkeys(manual.faults)))
    pages = folder / "pages"
    if pages.exists():
        shutil.rmtree(pages)
    for name, content in manual.files.items():
        (pages / name).parent.mkdir(parents=True, exist_ok=True)
        (pages / name).write_bytes(content)
    config = shutil.copy(root / CONFIG, folder)
    if subprocess.call([sys.executable, "-m", "zensical", "build", "--strict", "--clean", "-f", config]):
        sys.exit(f"Zensical refused the manual. The lines that it names are those of the copies in {pages}.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
