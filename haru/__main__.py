"""`python -m haru` is the `haru` command."""

from haru.cli import main

raise SystemExit(main())
