"""Running other programs, for the scripts beside this file."""

import subprocess
from pathlib import Path


def output_of(*command: str | Path, folder: Path | None = None) -> bytes:
    """What a command prints. It must succeed."""
    return subprocess.run(command, check=True, cwd=folder, stdout=subprocess.PIPE).stdout
