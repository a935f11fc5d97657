"""One visitor's pages, without a browser."""

from streamlit.testing.v1 import AppTest

from haru.chat.history import running
from haru.settings import bundled
from haru.wiring import current_haru
from tests.waiting import wait_until


def new_tab(page, **query):
    """Not drawn yet."""
    app = AppTest.from_file(str(bundled("Home.py")), default_timeout=120)
    app.query_params.update(query)
    return app if page == "Home.py" else app.switch_page(page)


def opened(page, **query):
    return new_tab(page, **query).run()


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
