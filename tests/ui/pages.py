"""One visitor's pages, without a browser."""

from streamlit.testing.v1 import AppTest

from haru.chat.history import running
from haru.settings import bundled
from haru.wiring import current_haru
from tests.waiting import wait_until


def opened(page, **query):
    app = AppTest.from_file(str(bundled("Home.py")), default_timeout=120).run()
    app.switch_page(page).query_params.update(query)
    return app.run()


def settled(app):
    wait_until(lambda: not running)
    return app.run()


def click(app, key):
    return settled(app.button(key=key).click().run())


def keys(app, start):
    return [button.key for button in app.button if (button.key or "").startswith(start)]


def html(block):
    return "".join(element.proto.body for element in block.get("html"))


def filed():
    with current_haru().ledger.workspace().reading() as records:
        return [action.type for action in records.actions.find()]
