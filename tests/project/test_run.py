"""run.py, copied beside a small project. Its environments are real; what pip would download is not."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from haru.settings import bundled

# Stands in for pip, pytest and haru: found first, since they are run from the project's folder.
ECHO = """
import os, pathlib, sys
if __name__ == "__main__":
    print("ran", __package__, *sys.argv[1:])
    if "--editable" in sys.argv:
        import sysconfig
        pathlib.Path(sysconfig.get_path("purelib"), "_haru.pth").write_bytes(os.getcwd().encode())
    sys.exit(int(os.environ.get("EXIT_" + __package__.upper(), 0)))
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "하루 수업 ☕"
    for module in ("pip", "pytest", "haru"):
        (folder / module).mkdir(parents=True)
        (folder / module / "__init__.py").touch()
        (folder / module / "__main__.py").write_text(ECHO, encoding="utf-8")
    for name in ("run.py", "requirements.txt", "requirements-dev.txt"):
        shutil.copy(bundled(name), folder)
    return folder


def run(project, *arguments, **env):
    """From another folder, on a Korean Windows console."""
    command = [sys.executable, project / "run.py", *arguments]
    env = os.environ | {"PYTHONIOENCODING": "cp949"} | env
    done = subprocess.run(command, env=env, capture_output=True, encoding="cp949")
    done.ran = [line.removeprefix("ran ") for line in done.stdout.splitlines() if line.startswith("ran ")]
    done.installed = [line.split()[-1] for line in done.ran if line.startswith("pip ")]
    return done


def test_it_installs_once_and_then_passes_its_arguments_on(project):
    first = run(project)
    assert first.installed == ["requirements.txt", "."] and first.ran[-1] == "haru serve"
    assert "하루 수업" in first.stdout
    assert run(project, "--class", "--port", "8600").ran == ["haru serve --class --port 8600"]
    assert run(project, "ask", "안녕하세요").ran == ["haru ask 안녕하세요"]

    tests = run(project, "test", "-k", "desk", EXIT_PYTEST="1")
    assert (tests.installed, tests.ran[-1], tests.returncode) == (
        ["requirements-dev.txt"],
        "pytest -k desk",
        1,
    )
    assert run(project, "test").ran == ["pytest"]


def test_it_installs_again_when_the_requirements_change_until_that_succeeds(project):
    run(project)
    original = (project / "requirements.txt").read_bytes()
    (project / "requirements.txt").write_bytes(b"six==1.17.0")
    failed = run(project, EXIT_PIP="1")
    assert failed.ran == failed.ran[:1] and failed.returncode == 1
    assert failed.stderr.startswith("[haru]") and "Traceback" not in failed.stderr

    (project / "requirements.txt").write_bytes(original)  # the half-done install may have changed anything
    assert run(project).installed == ["requirements.txt", "."]
    assert run(project).installed == []


def test_an_environment_whose_python_is_gone_is_made_again(project):
    run(project)
    shutil.rmtree(project / ".venv" / ("Scripts" if os.name == "nt" else "bin"))
    assert run(project).installed == ["requirements.txt", "."]


def test_the_link_to_the_project_reads_the_same_in_any_encoding(project):
    run(project)
    [link] = {path.resolve() for path in project.glob(".venv/**/_haru.pth")}
    assert (link.parent / link.read_text(encoding="ascii").strip()).resolve() == project.resolve()


@pytest.mark.parametrize(
    ("target", "value", "advice"),
    [
        ("sys.version_info", (3, 10, 9), "3.11"),
        ("importlib.util.find_spec", lambda name: None, "python3-venv"),
    ],
)
def test_an_unfit_python_is_told_what_to_get(project, monkeypatch, target, value, advice):
    main = runpy.run_path(str(project / "run.py"))["main"]
    with pytest.raises(SystemExit, match=advice), monkeypatch.context() as patch:
        patch.setattr(target, value)
        main()
    assert not (project / ".venv").exists()


@pytest.mark.parametrize("name", ["requirements.txt", "requirements-dev.txt"])
def test_the_requirements_pin_all_that_the_project_declares_and_name_no_address(name):
    lines = bundled(name).read_text(encoding="ascii").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(not pin.url and [each.operator for each in pin.specifier] == ["=="] for pin in pins)

    versions = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    project = tomllib.loads(bundled("pyproject.toml").read_text(encoding="utf-8"))
    declared = project["dependency-groups"]["dev"] if "dev" in name else project["project"]["dependencies"]
    for wanted in map(Requirement, declared):
        assert versions[canonicalize_name(wanted.name)] in wanted.specifier, wanted
