import os
import signal
import subprocess
import sys
import textwrap

import pytest

# Only a hang takes this long.
PATIENCE = 60

PRELUDE = """
import os, signal, threading, time
from pathlib import Path
import numpy as np, pytest
import fastqueens as q

def workers():
    names = []
    for task in Path("/proc/self/task").iterdir():
        try:
            names.append((task / "comm").read_text())
        except OSError:
            pass  # It has just ended.
    return names.count("fastqueens\\n")

def wait_until(condition):
    while not condition():
        time.sleep(0.01)
"""


@pytest.fixture
def apart():
    """Runs code in a new interpreter, where a hang or a crash fails only its own test."""
    if sys.platform != "linux":
        pytest.skip("it reads /proc")

    def run(code):
        command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
        with subprocess.Popen(command, start_new_session=True) as child:
            try:
                assert child.wait(PATIENCE) == 0
            except subprocess.TimeoutExpired:
                os.killpg(child.pid, signal.SIGKILL)
                pytest.fail("it hung")

    return run
