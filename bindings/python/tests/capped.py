"""Runs a snippet in a process of its own, under a cap on memory and time."""

import subprocess
import sys

import pytest

PRELUDE = """
import resource
from itertools import count, repeat
from math import cos, sin, tau

import hitkit as hk
from hitkit import Mask, Shape, World, limits

def memory(field):
    return next(int(line.split()[1]) << 10 for line in open("/proc/self/status") if line.startswith(field))

def cap(megabytes, seconds):
    "From now on, on top of what has been taken."
    resource.setrlimit(resource.RLIMIT_AS, (memory("VmSize") + (megabytes << 20), resource.RLIM_INFINITY))
    used = sum(resource.getrusage(resource.RUSAGE_SELF)[:2])
    resource.setrlimit(resource.RLIMIT_CPU, (int(used) + 1 + seconds, resource.RLIM_INFINITY))

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
world, dot = World(), Shape.circle(1)
"""


def run(snippet: str) -> str:
    """What it prints. The cap on time is on the processor's, so a busy machine does not trip it."""
    if sys.platform != "linux":
        pytest.skip("the caps are Linux's")
    done = subprocess.run([sys.executable, "-c", PRELUDE + snippet], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
