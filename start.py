"""Set up this checkout, then use it: `python start.py demo`, `test`, `run`, `check` or `backup FILE`.

Needs only Python and pip. Everything is installed into `.venv`, at the locked versions, and only when they change.
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
LOCKS = {"test": "dev.txt", "demo": "demo.txt"}


def install(lock: Path) -> None:
    """Install the project and the packages of a lock file, unless that has been done already."""
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{lock.name}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this takes a minute, once.", flush=True)
    # Debian ships Python without ensurepip; there the outer pip installs into the environment.
    own_pip = importlib.util.find_spec("ensurepip") is not None
    if not PYTHON.exists():
        venv.create(VENV, with_pip=own_pip, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    for what in (["--requirement", str(lock)], ["--editable", str(ROOT)]):
        if subprocess.call([*pip, "install", "--quiet", "--disable-pip-version-check", "--no-deps", *what]):
            sys.exit("Set-up failed: pip says why above. Run the same line again once that is fixed.")
    stamp.write_text(wanted)


def wait_for(line: list[str]) -> int:
    """Run a command and return its exit code. Ctrl-C reaches the command too, which is left to stop by itself."""
    signal.signal(signal.SIGINT, lambda *_: None)  # On a KeyboardInterrupt, `call` would kill it.
    return subprocess.call(line)


def main(command: str = "--help", *arguments: str) -> None:
    """Hand over to pytest or to `spacebetween`."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is the one place that an older Python reaches.
        sys.exit("Space Between needs Python 3.11 or later.")
    install(ROOT / "locks" / LOCKS.get(command, "run.txt"))
    if command == "test":
        os.chdir(ROOT)
        line = [str(PYTHON), "-m", "pytest", *(arguments or ("--numprocesses=auto", "--dist=worksteal", "--quiet"))]
    else:
        line = [str(SCRIPTS / "spacebetween"), command, *arguments]
    if os.name == "nt":  # Windows has no real exec: the shell would take its prompt back while the child runs.
        sys.exit(wait_for(line))
    os.execv(line[0], line)


if __name__ == "__main__":
    main(*sys.argv[1:])
