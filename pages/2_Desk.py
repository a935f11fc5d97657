from haru.ui.desk.view import show_desk
from haru.ui.page import open_page

with open_page("desk") as visit:
    show_desk(visit)
