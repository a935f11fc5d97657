"""Other processes that start at once: on Linux, they are forked from one that has loaded the libraries.

A test of what a fresh Python loads, or of how it starts and ends, uses `subprocess` instead.
"""

import atexit
import multiprocessing
import os
import runpy
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

context = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
context.set_forkserver_preload(["tests.warm"])


class Process(context.Process):
    """It has the environment of the moment, as a spawned one would, and not that of the first fork."""

    def __init__(self, env=None, **arguments):
        super().__init__(**arguments)
        self.env = dict(env or os.environ)

    def run(self):
        os.environ.clear()
        os.environ.update(self.env)
        super().run()


class Command(Process):
    """`python -m haru ...` or `python -c ...`, under way. It has the part of `Popen` that tests use."""

    def __init__(self, arguments, stdout, stderr, cwd=".", env=None):
        for file in (stdout, stderr):
            file.write_bytes(b"")
        super().__init__(env, target=_python, args=([*map(str, arguments)], stdout, stderr, cwd))
        self.start()

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


def python(*arguments, **env):
    """Run it to its end."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        command = Command(arguments, *outputs, env=os.environ | env)
        try:
            command.wait()
        finally:
            command.kill()
        return CompletedProcess(arguments, command.poll(), *(file.read_text("utf-8") for file in outputs))


def _python(arguments, stdout, stderr, cwd):
    for stream, file in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with file.open("ab") as opened:
            os.dup2(opened.fileno(), stream.fileno())
        stream.reconfigure(encoding="utf-8", write_through=True)
    os.chdir(cwd)
    option, *sys.argv = arguments
    try:
        if option == "-m":
            runpy.run_module(sys.argv[0], run_name="__main__")
        else:
            exec(sys.argv[0], {})
    finally:
        atexit._run_exitfuncs()  # which multiprocessing leaves out
