import argparse
import os
import socket
from types import SimpleNamespace

import psutil
import pytest
from streamlit import net_util
from streamlit.runtime.pages_manager import PagesManager
from streamlit.web import cli
from streamlit.web.server.server_util import is_url_from_allowed_origins

from haru.classroom.instructors import Instructors
from haru.classroom.mode import LINKS, class_links, links_for
from haru.cli import main, serve
from haru.settings import bundled
from haru.wiring import current_haru
from haru.wording import HaruError
from tests.certificate import certificate

ON_LOOPBACK = ["serve", "--class", "--address", "127.0.0.1"]


@pytest.fixture(autouse=True)
def no_server(monkeypatch):
    """Everything but Streamlit itself runs, and what `serve` changes in this process is put back."""
    monkeypatch.setattr(cli, "main", lambda prog_name: None)
    monkeypatch.setattr(serve, "_warm_up", lambda: print("warm"))
    monkeypatch.setattr("sys.argv", ["haru"])
    monkeypatch.setenv(LINKS, "left over")
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("Streamlit looked its address up"))


def options(*arguments):
    serve.configure(parser := argparse.ArgumentParser())
    return serve.streamlit_options(parser.parse_args(arguments))


def test_only_a_class_listens_beyond_this_computer(capsys):
    assert options()["server.address"] == "localhost"
    assert options("--class")["server.address"] == "0.0.0.0"
    assert main(["serve", "--address", "0.0.0.0"]) == 2
    assert "--class" in capsys.readouterr().err


def test_alone_there_is_no_class_whatever_the_environment_says():
    assert main(["serve"]) == 0
    assert class_links() == []


def test_streamlit_still_has_the_switch_for_its_own_menu(monkeypatch):
    monkeypatch.setattr(PagesManager, "uses_pages_directory", None)  # fails if it is gone
    main(["serve"])
    assert not PagesManager(str(bundled("Home.py"))).is_pages_directory_enabled


def test_a_class_prints_its_address_and_passcode(capsys):
    assert main(ON_LOOPBACK) == 0
    printed, passcode = capsys.readouterr().out, Instructors(current_haru().ledger.database).passcode()
    assert os.environ[LINKS].startswith("http://127.0.0.1:")
    assert os.environ[LINKS] in printed and passcode in printed
    assert printed.index("warm") < printed.index(os.environ[LINKS])
    main([*ON_LOOPBACK, "--new-passcode"])
    assert passcode not in capsys.readouterr().out


@pytest.mark.parametrize(("hard", "raised"), [(-1, 4096), (1000, 1000)])
def test_the_server_asks_for_more_open_files_than_macos_gives(monkeypatch, hard, raised):
    resource, asked = pytest.importorskip("resource"), []
    hard = resource.RLIM_INFINITY if hard < 0 else hard
    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, hard))
    monkeypatch.setattr(resource, "setrlimit", lambda _, limits: asked.append(limits))
    main(["serve"])
    assert asked == [(raised, hard)]


def test_with_a_certificate_the_class_is_on_https(tmp_path, capsys):
    cert, key = map(str, certificate(tmp_path))
    assert main([*ON_LOOPBACK, "--cert", cert, "--key", key]) == 0
    assert os.environ[LINKS].startswith("https://127.0.0.1:") and "http://" not in capsys.readouterr().out
    assert options("--cert", cert, "--key", key)["server.sslKeyFile"] == key


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--key", "key.pem"], "needs --cert"),
        (["--cert", "missing.pem"], "no file"),
        (["--cert", "cert.pem"], "name it with --key"),
        (["--cert", "cert.pem", "--key", "locked/key.pem"], "passphrase"),
        (["--cert", "locked/cert.pem", "--key", "key.pem"], "belong together"),
    ],
)
def test_a_certificate_that_cannot_serve_is_refused_with_its_cause(tmp_path, arguments, cause):
    certificate(tmp_path)
    certificate(tmp_path / "locked", passphrase=b"secret")
    with pytest.raises(HaruError, match=cause):
        options(*arguments)


def test_a_busy_port_is_named_before_any_address_is_printed(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main([*ON_LOOPBACK, "--port", port]) == 2
    out, err = capsys.readouterr()
    assert not out and port in err


@pytest.mark.parametrize("arguments", [["serve"], ON_LOOPBACK])
def test_checking_a_foreign_origin_asks_no_outside_host(arguments):
    main(arguments)
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")


def test_the_links_are_those_of_working_network_interfaces(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.0.7", "down": "10.0.0.2"}
    listed = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in addresses.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in listed}
    )
    assert links_for("0.0.0.0", 8501) == ["http://192.168.0.7:8501", "http://172.17.0.1:8501"]
    assert links_for("::1", 8501) == ["http://[::1]:8501"]
    listed.clear()
    assert links_for("0.0.0.0", 8501) == ["http://localhost:8501"]
