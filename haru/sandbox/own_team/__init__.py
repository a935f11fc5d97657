"""A team of your own, made in the browser. It is data: nothing that is typed ever runs as code."""
