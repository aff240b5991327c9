"""Tests with `RUN:` lines."""

from __future__ import annotations

import lit.TestRunner
from lit.formats.base import FileBasedTest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lit.LitConfig import LitConfig
    from lit.Test import Result, Test


class ShTest(FileBasedTest):
    """Unless a subclass changes a method, the native program finds and runs these tests without Python."""

    def __init__(
        self,
        execute_external: bool = False,
        extra_substitutions: list[tuple[str, Any]] | None = None,
        preamble_commands: list[str] | None = None,
        force_execute_external: bool = False,
    ) -> None:
        # `force_execute_external` only confirms `execute_external`, which LLVM 23 refuses without it.
        self.execute_external = execute_external
        self.extra_substitutions = [] if extra_substitutions is None else extra_substitutions
        self.preamble_commands = [] if preamble_commands is None else preamble_commands

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        return lit.TestRunner.executeShTest(
            test, litConfig, self.execute_external, self.extra_substitutions, self.preamble_commands
        )
