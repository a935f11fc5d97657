from haru.ui.chat.view import show_chat
from haru.ui.page import open_page

with open_page("chat") as visit:
    show_chat(visit)
