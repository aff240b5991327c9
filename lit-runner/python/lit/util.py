"""Helpers for configs and formats."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
    from typing import Any


def to_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode()


def to_string(text: str | bytes) -> str:
    return text.decode(errors="replace") if isinstance(text, bytes) else text


to_unicode = to_string


def pythonize_bool(value: object) -> bool:
    """Reads a boolean as CMake or an environment variable spells it."""
    if value is None or isinstance(value, (int, float)):
        return bool(value)
    word = str(value).lower()
    if word not in ("1", "true", "on", "yes", "", "0", "false", "off", "no"):
        raise ValueError(f'"{value}" is not a valid boolean')
    return word in ("1", "true", "on", "yes")


def make_word_regex(word: str) -> str:
    return rf"\b{word}\b"


def usable_core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def abs_path_preserve_drive(path: str) -> str:
    return os.path.realpath(path)


def mkdir_p(path: str) -> None:
    os.makedirs(path or ".", exist_ok=True)


mkdir = mkdir_p


def listdir_files(
    dirname: str,
    suffixes: Iterable[str] | None = None,
    exclude_filenames: Container[str] | None = None,
    prefixes: Iterable[str] | None = None,
) -> Iterator[str]:
    endings = ("",) if suffixes is None else tuple(suffixes)
    beginnings = ("",) if prefixes is None else tuple(prefixes)
    for name in sorted(os.listdir(dirname)):
        is_wanted = name.endswith(endings) and name.startswith(beginnings) and name not in (exclude_filenames or ())
        if is_wanted and not name.startswith(".") and not os.path.isdir(os.path.join(dirname, name)):
            yield name


def which(command: str, paths: str | None = None) -> str | None:
    folders = (os.environ.get("PATH", "") if paths is None else paths) or os.defpath
    candidates = (os.path.join(folder, command) for folder in folders.split(os.pathsep))
    return next((os.path.abspath(path) for path in candidates if os.path.isfile(path)), None)


def checkToolsPath(dir: str, tools: Iterable[str]) -> bool:
    return all(os.path.exists(os.path.join(dir, tool)) for tool in tools)


def whichTools(tools: Sequence[str], paths: str) -> str | None:
    return next((folder for folder in paths.split(os.pathsep) if checkToolsPath(folder, tools)), None)


class ExecuteCommandTimeoutException(Exception):
    def __init__(self, msg: str, out: str, err: str, exitCode: int) -> None:
        super().__init__(msg)
        self.msg, self.out, self.err, self.exitCode = msg, out, err, exitCode


def executeCommand(
    command: str | Sequence[str],
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    input: str | bytes | None = None,
    timeout: float = 0,
    redirect_stderr: bool = False,
) -> tuple[str, str, int]:
    """Runs a program, and gives its standard output, standard error and exit code."""
    import subprocess

    errors = subprocess.STDOUT if redirect_stderr else subprocess.PIPE
    streams: dict[str, Any] = {"input": to_bytes(input or b""), "stdout": subprocess.PIPE, "stderr": errors}
    try:
        done = subprocess.run(command, cwd=cwd, env=env, timeout=timeout or None, check=False, **streams)
    except subprocess.TimeoutExpired as late:
        out, err = to_string(late.stdout or b""), to_string(late.stderr or b"")
        raise ExecuteCommandTimeoutException(f"Reached timeout of {timeout} seconds", out, err, -9) from None
    return to_string(done.stdout), to_string(done.stderr or b""), done.returncode


def killProcessAndChildrenIsSupported() -> tuple[bool, str]:
    return True, ""


def isAIXTriple(target_triple: str) -> bool:
    return "aix" in target_triple


def isMacOSTriple(target_triple: str) -> bool:
    return "darwin" in target_triple or "macos" in target_triple


def _ask_macos_sdk(config: Any, flag: str) -> str | None:
    if sys.platform != "darwin" or not isMacOSTriple(config.target_triple):
        return None
    out, _, status = executeCommand(["xcrun", flag, "--sdk", "macosx"])
    return out.strip() if status == 0 else None


def usePlatformSdkOnDarwin(config: Any, lit_config: Any) -> None:
    sdk = _ask_macos_sdk(config, "--show-sdk-path")
    if sdk:
        lit_config.note(f"using SDKROOT: {sdk!r}")
        config.environment["SDKROOT"] = sdk


def findPlatformSdkVersionOnMacOS(config: Any, lit_config: Any) -> str | None:
    return _ask_macos_sdk(config, "--show-sdk-version")
