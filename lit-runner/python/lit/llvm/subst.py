"""Substitutions that replace a tool's name with its path."""

from __future__ import annotations

import re

import lit.util

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# A key may start with an escaped pipe, as `\| \bnot\b` does, and may be wrapped in `\b`.
_KEY = re.compile(r"(\\)?((\| )?)\W+b(\S+)\\b\W*$")


class FindTool:
    def __init__(self, name: str) -> None:
        self.name = name

    def resolve(self, config: Any, dirs: str) -> str | None:
        """The tool's path. `-D name=command` overrides the search."""
        command: str | None = config.lit_config.params.get(self.name) or lit.util.which(self.name, dirs)
        if command and self.name == "llc" and config.verifies_machine_code():
            command += " -verify-machineinstrs"
        return command


class ToolSubst:
    """Replaces `key`, as a word of its own, with `command`, or else with the tool of that name.

    It does not match after one of the characters in `pre` or before one in `post`. With `verbatim`, `key` is the
    whole pattern. If the tool is missing, `unresolved` is "warn", "fatal", "ignore", or "break" to have
    `add_tool_substitutions` add nothing and return False.
    """

    def __init__(
        self,
        key: str,
        command: str | FindTool | None = None,
        pre: str = r".-^/\<",
        post: str = "-.",
        verbatim: bool = False,
        unresolved: str = "warn",
        extra_args: Sequence[str] | None = None,
    ) -> None:
        self.key = key
        self.command = FindTool(key) if command is None else command
        self.unresolved = unresolved
        self.extra_args = extra_args
        self.was_resolved = False
        word_start = len(key) - len(re.sub(r"^\W+", "", key))
        word = key[:word_start] + lit.util.make_word_regex(key[word_start:])
        self.regex = key if verbatim else _not_beside("?<!", pre) + word + _not_beside("?!", post)

    def resolve(self, config: Any, search_dirs: str) -> tuple[str, str, str] | None:
        """The pattern, the pipe that it starts with if any, and the command."""
        parts = _KEY.match(self.regex)
        pipe, name = (parts.group(2), parts.group(4)) if parts else ("", self.key)
        command = self.command.resolve(config, search_dirs) if isinstance(self.command, FindTool) else self.command
        if command:
            self.was_resolved = True
            return self.regex, pipe, " ".join([str(command), *(self.extra_args or ())])
        if self.unresolved == "ignore":
            return None
        if self.unresolved == "break":
            return self.regex, pipe, ""
        if self.unresolved not in ("warn", "fatal"):
            raise ValueError(f"unexpected value for ToolSubst.unresolved: {self.unresolved!r}")
        report = config.lit_config.note if self.unresolved == "warn" else config.lit_config.fatal
        report(f"Did not find {name} in {search_dirs}")
        # A path that does not exist, so that no namesake on PATH runs in its place.
        return self.regex, pipe, f"{config.config.llvm_tools_dir}/{name}"


def _not_beside(look: str, characters: str | None) -> str:
    return f"({look}({'|'.join(map(re.escape, characters))}))" if characters else ""
