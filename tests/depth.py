"""How long random tests run. `DEPTH=10` makes each try ten times as much."""

import os

DEPTH = int(os.environ.get("DEPTH", "1"))
