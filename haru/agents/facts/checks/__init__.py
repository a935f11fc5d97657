"""One kind of statement per file, each compared with the facts."""
