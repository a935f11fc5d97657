from haru.ui.page import open_page
from haru.ui.sandbox.view import show_sandbox

with open_page("sandbox") as visit:
    show_sandbox(visit)
