"""Release 1.0.0, from the repository's history, as a peer."""

import subprocess
from functools import cache
from pathlib import Path

from measure import Unavailable, run

ROOT = Path(__file__).resolve().parents[2]
COMMIT = "aebe4663bf60ef27f893ff847844f3269d78335d"
FOLDER = Path("..", "1.0.0")  # beside the workspace, so that it outlasts a run


@cache
def source() -> Path:
    if not FOLDER.exists():
        archive = Path("1.0.0.tar").resolve()
        command = "git", "-C", str(ROOT), "archive", "--prefix=1.0.0/", "-o", str(archive), COMMIT
        if subprocess.run(command, capture_output=True, check=False).returncode != 0:
            raise Unavailable(
                f"it needs 1.0.0 (commit {COMMIT[:7]}) from the git history, which {ROOT} lacks; "
                "run it in a full clone"
            )
        run("tar", "-xf", str(archive), "-C", str(FOLDER.parent))
    return FOLDER


@cache
def program(name: str) -> str:
    """None of the variables that our own make was given reach this one."""
    run("env", "-u", "MAKEFLAGS", "make", "-C", str(source()), "BUILD=build", f"build/{name}")
    return str(source() / "build" / name)
