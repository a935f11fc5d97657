from haru.ui.lab.view import show_lab
from haru.ui.page import open_page

with open_page("lab") as visit:
    show_lab(visit)
