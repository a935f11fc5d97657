"""Reads the specialists in the folder that `HARU_TEAM` names."""

import runpy
import sys
import threading
import traceback
from functools import lru_cache
from pathlib import Path

from haru.agents.team import BUILT_IN, Specialist, Team
from haru.wording import HaruError

_loading = threading.Lock()


def load_team(folder: Path, taken: frozenset[str] = frozenset()) -> Team:
    """The built-in three and the folder's. Files are run again when one changes. No key may be `taken`."""
    if not folder.is_dir():
        raise HaruError("agents.team.no_folder", folder=folder)
    files = sorted(file for file in folder.glob("*.py") if not file.name.startswith("."))
    with _loading:
        return _load(tuple((file, file.stat().st_mtime_ns) for file in files), taken)


@lru_cache(maxsize=4)
def _load(files: tuple[tuple[Path, int], ...], taken: frozenset[str]) -> Team:
    team = BUILT_IN
    homes: dict[str, Path] = {}
    for file, _ in files:
        for specialist in _specialists_in(file):
            key = specialist.key
            if key in team and _outline(team[key]) == _outline(specialist):
                continue  # imported from Haru, or from another file of the folder
            if key in taken or key in homes:
                raise HaruError(
                    "agents.team.key_taken", file=file.name, key=key, other=homes.get(key, "Haru")
                )
            team, homes[key] = team.joined_by(specialist), file
            if name := _ambiguous_tool(team):
                raise HaruError("agents.team.tool_taken", file=file.name, name=name)
    return team


def _specialists_in(file: Path) -> list[Specialist]:
    sys.path.append(folder := str(file.parent))  # so that it can import its neighbours
    try:
        names = runpy.run_path(str(file), run_name=f"team_{file.stem}")
    except (Exception, SystemExit) as error:
        where, line = _where(error, file)
        cause = error if isinstance(error, HaruError) else traceback.format_exception_only(error)[-1].strip()
        raise HaruError("agents.team.broken", file=where, line=line, cause=cause) from None
    finally:
        sys.path.remove(folder)
        for name, module in list(sys.modules.items()):  # a neighbour may have changed by the next load
            if Path(getattr(module, "__dict__", {}).get("__file__") or "").parent == file.parent:
                del sys.modules[name]
    return [value for value in names.values() if isinstance(value, Specialist)]


def _where(error: BaseException, file: Path) -> tuple[str, int]:
    """The last line of the folder's own code that the error passed through."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [(Path(name).name, line or 1) for name, line in places if Path(name).parent == file.parent]
    return own[-1] if own else (file.name, 1)


def _outline(specialist: Specialist) -> tuple[object, ...]:
    return specialist.description, specialist.prompt, [tool.name for tool in specialist.tools]


def _ambiguous_tool(team: Team) -> str | None:
    """A name that two different tools share. One agent with every tool could not tell them apart."""
    by_name = team.tools
    shared = (t for member in team for t in member.tools if t.description != by_name[t.name].description)
    return next((tool.name for tool in shared), None)
