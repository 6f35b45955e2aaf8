"""Real Helix in a terminal, with the manual's set-up."""
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

from conftest import PADDLE, bmp
from editor_setup import documented, path_with_datlint


def test_a_slip_is_marked_and_fixed(tree):
    tree.write({"a.dat": PADDLE, "paddle.bmp": bmp(), "../home/helix/languages.toml": documented("toml")})
    terminal, inside = pty.openpty()
    fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("4H", 40, 200, 0, 0))
    editors = os.environ["DATLINT_EDITORS"]
    helix = subprocess.Popen([f"{editors}/bin/hx", "a.dat"], cwd=tree.path, stdin=inside, stdout=inside, stderr=inside,
                             env=tree.env | {"PATH": path_with_datlint(), "TERM": "xterm"}, start_new_session=True)

    def press(keys, until):
        """Helix draws only the cells that change, so blanks may be missing."""
        os.write(terminal, keys)
        drawn, deadline = b"", time.monotonic() + 60
        while until.replace(b" ", b"") not in re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]| ", b"", drawn):
            assert select.select([terminal], [], [], max(0, deadline - time.monotonic()))[0], drawn[-2000:]
            drawn += os.read(terminal, 1 << 16)

    try:
        press(b"", until=b"paddle.bmp")
        press(b"3Gllllr2", until=b"triangle count is 20")
        press(b" a", until=b"Fix (unsafe): ")
        press(b"\r:write fixed.dat\r", until=b"written")
    finally:
        helix.terminate()
        helix.wait()
        os.close(terminal)
        os.close(inside)
    assert (tree / "fixed.dat").read_bytes() == PADDLE
