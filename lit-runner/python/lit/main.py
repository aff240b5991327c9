"""`lit.main.main`, for projects that start lit from a script of their own."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NATIVE_NAME = "lit-native"


def _native_program() -> str:
    """The native program of the wheel that this package came in."""
    import sysconfig

    from lit.util import which

    site_packages = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    near = [os.path.join(site_packages, way, "bin") for way in ("../../..", ".")]
    found = which(NATIVE_NAME, os.pathsep.join([*near, sysconfig.get_path("scripts"), os.environ.get("PATH", "")]))
    if found is None:
        sys.exit(f"lit: error: cannot find the program '{NATIVE_NAME}'; reinstall the relit wheel")
    return found


def main(builtin_params: dict[str, Any] | None = None) -> None:
    """Runs lit on `sys.argv`. Configs run in this process, and find `builtin_params` in `lit_config.params`."""
    import signal
    import socket
    import subprocess
    import threading

    from lit import _host

    ours, theirs = socket.socketpair()
    sys.stdout.flush()
    with theirs:
        native = subprocess.Popen(
            ["lit", "--python-on-stdin", *sys.argv[1:]], executable=_native_program(), stdin=theirs.fileno()
        )
    own_pid = os.getpid()

    def pass_on(number: int, _frame: object) -> None:
        if os.getpid() != own_pid:
            os._exit(128 + number)
        native.send_signal(number)
        if ours.fileno() >= 0:
            raise KeyboardInterrupt

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    handlers = {number: signal.signal(number, pass_on) for number in numbers}
    try:
        with ours:
            _host.serve(ours.fileno(), dict(builtin_params or {}))
        status = native.wait()
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if status != 0:
        sys.exit(status if status > 0 else 128 - status)


def add_result_category(result_code: Any, label: str) -> None:
    """Gives a custom result code its name in the summary."""
    result_code.label = label


if __name__ == "__main__":
    main()
