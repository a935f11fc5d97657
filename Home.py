from haru.ui.home import show_home
from haru.ui.page import open_page

with open_page("home") as visit:
    show_home(visit)
