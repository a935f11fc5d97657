from haru.ui.index.view import show_index
from haru.ui.page import open_page

with open_page("index") as visit:
    show_index(visit)
