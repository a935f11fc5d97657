"""How much the index takes. All students share one process, so what each may add is small."""

MAX_MEGABYTES = 10  # of a file
MAX_PAGES = 500
MAX_CHARACTERS = 2_000_000  # of a document's text
MAX_CHUNKS = 30_000
LONGEST_TITLE = 120

# What a private copy may have beyond the shared documents.
OWN_CHARACTERS = 100_000
OWN_DOCUMENTS = 20
OWN_CHUNKS = 2000
