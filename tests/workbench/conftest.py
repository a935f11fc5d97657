import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from haru.settings import Settings, bundled
from haru.workbench.folder import fill_folder
from tests.processes import python


@pytest.fixture(scope="session")
def fresh_folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("starter")
    fill_folder(place / "folder", Settings(home=place / "home"))
    shutil.copy(Path(__file__).with_name("student.py"), place / "folder")
    return place / "folder"


@pytest.fixture
def folder(fresh_folder, tmp_path):
    """What `haru init` makes, with a student's script in it."""
    return shutil.copytree(fresh_folder, tmp_path / "하루 마켓")


def command(*arguments, **env):
    return python("-m", "haru", *arguments, **env)


def fresh_command(*arguments, **env):
    """In a Python that has loaded nothing yet."""
    env = os.environ | {"PYTHONPATH": str(bundled(".")), "PYTHONUTF8": "1"} | env
    arguments = [sys.executable, "-m", "haru", *map(str, arguments)]
    return subprocess.run(arguments, env=env, capture_output=True, encoding="utf-8", timeout=500)
