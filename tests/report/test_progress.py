import os
import pty
import subprocess
import sys

from counters.makers import write

# A count that is half way through its second file, and stays there until it is told to go on.
SLOW_COUNT = """
import sys
from twinflow.dropout.counters import open_content
from twinflow.dropout.report import progress

progress.QUIET_SECONDS = 0
with progress.bar("Counting", 4) as advance, open_content(sys.argv[1]) as stream:
    advance()
    stream.read(500)
    sys.stdin.read()
    print("result")
"""


def start(tmp_path, stderr):
    command = [sys.executable, "-c", SLOW_COUNT, write(tmp_path / "[red]big.txt", "x" * 1000)]
    settings = os.environ | {"TERM": "xterm"}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr, env=settings)


def test_a_terminal_sees_the_files_done_and_the_share_of_the_one_in_hand(tmp_path):
    screen, terminal = pty.openpty()
    process = start(tmp_path, terminal)
    os.close(terminal)
    shown = b""
    while b"50%" not in shown and len(shown) < 50_000:
        shown += os.read(screen, 4096)
    assert process.communicate()[0] == b"result\n"
    os.close(screen)
    assert b"Counting 1/4" in shown and b"[red]big.txt" in shown and b"50%" in shown


def test_a_log_sees_nothing(tmp_path):
    assert start(tmp_path, subprocess.PIPE).communicate() == (b"result\n", b"")
