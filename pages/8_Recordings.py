from haru.ui.page import open_page
from haru.ui.recordings import show_recordings

with open_page("recordings") as visit:
    show_recordings(visit)
