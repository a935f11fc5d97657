"""Start Haru. The first run installs it into `.venv`, beside this file.

python run.py                open the dashboard; options go to `haru serve`, such as --class
python run.py test           run the tests; options go to pytest
python run.py ask "..."      any other `haru` command
"""

# Standard library only, and no syntax newer than Python 3.6, so that an old Python gets as far as saying so.
import hashlib
import importlib.util
import io
import locale
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / "Scripts" / "python.exe" if os.name == "nt" else VENV / "bin" / "python")
OLDEST = (3, 11)

MESSAGES = {
    "old_python": (
        "Haru needs Python 3.11 or newer, and this is {}. Get one from https://www.python.org/downloads/",
        "Haru에는 Python 3.11 이상이 필요합니다(지금은 {}). https://www.python.org/downloads/ 에서 받으세요.",
    ),
    "no_venv": (
        "This Python lacks its venv module. On Debian or Ubuntu: sudo apt install python3-venv",
        "이 Python에는 venv 모듈이 없습니다. Debian이나 Ubuntu에서는: sudo apt install python3-venv",
    ),
    "creating": ("Making a private Python environment in {}", "{} 폴더에 전용 Python 환경을 만듭니다"),
    "installing": (
        "Installing {}. This happens once, and takes a few minutes.",
        "{} 설치 중입니다. 처음 한 번만 하며 몇 분 걸립니다.",
    ),
    "failed": (
        "Installing failed; the cause is above. Check the network and free disk space, then run this again.",
        "설치하지 못했습니다. 위에 나온 원인과 네트워크, 디스크 공간을 확인한 뒤 다시 실행해 주세요.",
    ),
    "interrupted": (
        "Stopped. Run this again to finish installing.",
        "중단했습니다. 다시 실행하면 이어서 설치합니다.",
    ),
    "cannot_write": ("Haru cannot be set up in this folder: {}", "이 폴더에는 설치할 수 없습니다: {}"),
}


def message(key: str, detail: object = "") -> str:
    language = locale.setlocale(locale.LC_CTYPE).lower()  # ko_KR.UTF-8, or Korean_Korea.949 on Windows
    english, korean = MESSAGES[key]
    return "[haru] " + (korean if language.startswith(("ko_", "ko-", "korean")) else english).format(detail)


def environment_works() -> bool:
    """False too once the Python that it was made from has been removed."""
    check = [PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"]
    return Path(PYTHON).exists() and subprocess.call(check, stderr=subprocess.DEVNULL) == 0


def make_environment() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        sys.exit(message("no_venv"))
    print(message("creating", VENV), flush=True)
    subprocess.check_call([sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV)])


def install(requirements: str, with_haru: bool = False) -> None:
    """Install a list of pinned packages, unless this very list has been installed to the end."""
    stamp = VENV / (requirements + ".installed")
    digest = hashlib.sha256((ROOT / requirements).read_bytes()).hexdigest().encode()
    if stamp.exists():
        if stamp.read_bytes() == digest:
            return
        stamp.unlink()
    print(message("installing", requirements), flush=True)
    if subprocess.call([PYTHON, "-c", "import pip.__main__"], stderr=subprocess.DEVNULL):
        subprocess.check_call([PYTHON, "-m", "ensurepip", "--default-pip"], stdout=subprocess.DEVNULL)
    # The lists are complete, so pip has nothing to resolve.
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-deps"]
    subprocess.check_call([*pip, "--requirement", requirements])
    if with_haru:
        subprocess.check_call([*pip, "--quiet", "--editable", "."])
        link_by_relative_path()
    stamp.write_bytes(digest)


def link_by_relative_path() -> None:
    """pip notes this folder's path in UTF-8, but Korean Windows reads the note as CP949, and fails."""
    for site_packages in ("Lib/site-packages", "lib/*/site-packages"):
        for note in VENV.glob(site_packages + "/*haru.pth"):
            note.write_text(os.path.relpath(ROOT, note.parent) + "\n", encoding="ascii")


def set_up(for_tests: bool) -> None:
    try:
        if not environment_works():
            make_environment()
        install("requirements.txt", with_haru=True)
        if for_tests:
            install("requirements-dev.txt")
    except subprocess.CalledProcessError:
        sys.exit(message("failed"))
    except OSError as error:
        sys.exit(message("cannot_write", error))
    except KeyboardInterrupt:
        sys.exit(message("interrupted"))


def hand_over(*arguments: str) -> None:
    """Become the command. Windows cannot do that, so there it is waited for."""
    command = [PYTHON, "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    try:
        sys.exit(child.wait())
    except KeyboardInterrupt:  # the command got Ctrl+C too
        sys.exit(child.wait())


def main(*arguments: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # a console may lack a character of this folder's name
    if sys.version_info < OLDEST:
        sys.exit(message("old_python", sys.version.split()[0]))
    os.environ["HARU_CALLED_FROM"] = str(Path.cwd())  # the paths in the arguments start from there
    os.chdir(ROOT)
    first = arguments[0] if arguments else "-"
    set_up(for_tests=first == "test")
    if first == "test":
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of their processes would compile Haru anew
        hand_over("pytest", *arguments[1:])
    elif first.startswith("-") and first not in ("-h", "--help"):
        hand_over("haru", "serve", *arguments)
    else:
        hand_over("haru", *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
