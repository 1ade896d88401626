"""A small manual builds into the site that it should, and a broken one is refused."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(__file__).parent
GUIDE = """# Guide

## `move` and slide

<details open><summary>Rust</summary>

```rust,no_run
# let unseen = 1;
#[derive(Debug)]
struct Seen;
```

</details>
<details><summary>Python</summary>

```python
# A comment stays.
calls[0](no_link)
```

</details>
"""


def build(root, readme, **more):
    config = (TOOLS / "zensical.toml").read_text("utf-8")
    config = re.sub(r"^nav = .*?^]", 'nav = ["README.md", "docs/guide.md"]', config, flags=re.M | re.S)
    files = {
        "README.md": f"# Home\n\n{readme}\n",
        "docs/guide.md": GUIDE,
        "docs/tools/zensical.toml": config,
        ".ci/run.sh": "echo '<b>'\n",
    }
    for name, text in (files | {f"docs/{name}.md": text for name, text in more.items()}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    command = [sys.executable, TOOLS / "build_site.py", root, root / "out"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_a_sound_manual_has_tabs_listings_and_a_search_but_no_hidden_lines(tmp_path):
    built = build(tmp_path, "[One](docs/guide.md#move-and-slide), [two](.ci/run.sh), [three](#home)")
    assert built.returncode == 0, built.stderr

    def read(name):
        return (tmp_path / "out/site" / name).read_text("utf-8")

    guide = read("docs/guide.html")
    assert re.findall(r'<label for="__tabbed[^>]*>(\w+)', guide) == ["Rust", "Python"]
    assert "derive" in guide and "A comment stays" in guide and "unseen" not in guide
    assert "source/_ci/run.sh.html" in read("index.html") and "&lt;b&gt;" in read("source/_ci/run.sh.html")
    assert "A comment stays" in read("search.json") and "echo" not in read("search.json")


@pytest.mark.parametrize(
    ("link", "complaint"),
    [
        ("[a](docs/gone.md)", "README.md:3: the link to docs/gone.md is broken"),
        ("![a](gone.png)", "README.md:3: the link to gone.png is broken"),
        ("[`a`](src/gone.rs)", "README.md:3: the link to src/gone.rs is broken"),
        ("[a](docs/guide.md#gone)", "anchor does not exist"),
        ("[a](#gone)", "anchor does not exist"),
    ],
)
def test_a_broken_link_fails_the_build(tmp_path, link, complaint):
    built = build(tmp_path, link)
    assert built.returncode != 0 and complaint in built.stderr


def test_a_page_that_the_navigation_lacks_fails_the_build(tmp_path):
    built = build(tmp_path, "", new="# New\n")
    assert built.returncode != 0 and 'add "docs/new.md" to `nav` in docs/tools/zensical.toml' in built.stderr
