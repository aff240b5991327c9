"""The conversation with the native program: one line of JSON for each message."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A byte of a name that is not UTF-8 is a lone surrogate here, and a private-use character in the native program.
_TO_NATIVE = {0xDC00 + byte: 0x10FE00 + byte for byte in range(128, 256)}
_FROM_NATIVE = {native: own for own, native in _TO_NATIVE.items()}


class Channel:
    def __init__(self, fd: int) -> None:
        self.fd = fd
        self._reader = open(fd, "rb", closefd=False)  # noqa: SIM115
        self._writer = open(fd, "wb", closefd=False)  # noqa: SIM115

    def send(self, message: dict[str, Any]) -> None:
        text = json.dumps(message, ensure_ascii=False, default=str)
        self._writer.write((text if text.isascii() else text.translate(_TO_NATIVE)).encode("utf-8", "replace") + b"\n")
        self._writer.flush()

    def receive(self) -> dict[str, Any] | None:
        """The next message, or None once the other side has gone."""
        line = self._reader.readline()
        return json.loads(line if line.isascii() else line.decode().translate(_FROM_NATIVE)) if line else None


current: Channel | None = None


def ask(request: str, **arguments: Any) -> Any:
    """Has the native program do something. What it refuses is a ValueError."""
    if current is None:
        raise RuntimeError("this part of the lit package works only while lit runs a config or a test")
    current.send({"request": request, "arguments": arguments})
    answer = current.receive()
    if answer is None:
        raise EOFError("lit has ended")
    if "error" in answer:
        raise ValueError(answer["error"])
    return answer["reply"]
