"""Runs a student's script in this process, as `python SCRIPT` would, and keeps its trace."""

import atexit
import runpy
import sys
from collections.abc import Callable
from pathlib import Path

from haru.chat.turns import model_label
from haru.models.choice import ModelName
from haru.trace.callbacks import Watcher
from haru.wording import HaruError, Lang, say
from haru.workbench.runs import Part, Runs
from haru.workbench.stage import root_of, set_stage, settings_for
from haru.workbench.stores import Glance
from haru.workbench.turns import turns_from


def run_script(script: Path, arguments: list[str], lang: Lang, cwd: Callable[[], None]) -> int:
    """Returns its exit code. `cwd` goes to the user's folder, once Haru's own settings have been read."""

    def tell(note: HaruError | str) -> None:
        print("[haru]", note if isinstance(note, str) else note.message(lang), file=sys.stderr, flush=True)

    if not script.is_file():
        raise HaruError("files.missing", path=script)
    root = root_of(script)
    settings = settings_for(root)
    model = set_stage(settings, root, tell)
    tell(answered_by(model, lang))
    watcher = Watcher(Glance(root))
    watcher.install()

    def keep() -> None:
        runs = Runs(settings.home)
        run = runs.new(script.name)
        try:
            if turns := turns_from(watcher.take(), model):
                runs.add(run, Part(name=script.name, turns=len(turns)), turns)
                tell(say("workbench.run.kept", lang, turns=len(turns), link=run.link(), folder=runs.folder))
        except Exception as error:  # a traceback of Haru's would be taken for the script's
            tell(HaruError("workbench.run.lost", cause=error))

    atexit.register(keep)  # by then the script's threads have ended, and its traceback is printed
    cwd()
    sys.argv, sys.path[0] = [str(script), *arguments], str(script.parent)
    try:
        runpy.run_path(str(script), run_name="__main__")
    except Exception as error:
        sys.excepthook(type(error), _from_script(error, script), error.__traceback__)
        return 1
    return 0


def answered_by(model: ModelName, lang: Lang) -> str:
    return say(f"workbench.answers.{model.kind}", lang, model=model_label(model, lang))


def _from_script(error: Exception, script: Path) -> Exception:
    """Without the frames of Haru that lead to the script."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_code.co_filename != str(script):
        frame = frame.tb_next
    return error.with_traceback(frame)
