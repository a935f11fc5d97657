"""The code blocks of docs/extending.md, by their first line."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
CODE = {name: f"# {name}\n{code}" for name, code in re.findall(r"```python\n# (.+)\n((?s:.*?))```", PAGE)}


def team_folder(parent):
    (parent / "team").mkdir()
    for name in CODE:
        if name.startswith("team/"):
            (parent / name).write_text(CODE[name], encoding="utf-8")
    return parent / "team"
