from haru.ui.home import show_home
from haru.ui.navigation import show_menu
from haru.ui.page import open_page

page = show_menu()
if page.url_path:
    page.run()
else:
    with open_page("home") as visit:
        show_home(visit)
