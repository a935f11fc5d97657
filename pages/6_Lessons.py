from haru.ui.lessons.view import show_lessons
from haru.ui.page import open_page

with open_page("lessons") as visit:
    show_lessons(visit)
