from haru.ui.classroom.view import show_class
from haru.ui.page import open_page

with open_page("class") as visit:
    show_class(visit)
