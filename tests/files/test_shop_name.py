import shutil

import pytest

from haru.settings import Settings, bundled
from haru.wiring import Haru, Setup


@pytest.mark.parametrize(
    ("lang", "hello", "name", "weather"),
    [
        ("ko", "안녕하세요", "별의 가게", "오늘 날씨 어때?"),
        ("en", "Hello", "Star & Co. Shop", "How is the weather?"),
    ],
)
def test_the_bot_goes_by_the_name_of_an_instructors_own_shop(tmp_path, lang, hello, name, weather):
    rules = shutil.copytree(bundled("data"), tmp_path / "data") / "rules.toml"
    text = rules.read_text("utf-8").replace("하루마켓", "별의 가게").replace("Haru Market", "Star & Co. Shop")
    rules.write_text(text, "utf-8")
    chat = Haru(Settings(data=rules.parent, home=tmp_path / "home")).new_chat(setup=Setup(lang=lang))
    greeting, aside = chat.say(hello).answer, chat.say(weather).answer
    assert name in greeting
    assert aside and not any(old in greeting + aside for old in ("하루마켓", "Haru Market"))
