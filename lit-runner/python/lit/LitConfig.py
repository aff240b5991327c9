"""`lit_config`: the settings of the whole run, and its diagnostics."""

from __future__ import annotations

import os
import sys

import lit.util
from lit._channel import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from lit.TestingConfig import TestingConfig


class LitConfig:
    """Each keyword sets the attribute of its name. Some formats build one of their own in this way."""

    def __init__(self, **settings: Any) -> None:
        self.progname = "lit"
        self.params: dict[str, Any] = {}
        self.path: list[str] = []
        self.config_prefix = "lit"
        self.diagnostic_level = "note"
        self.quiet = self.debug = self.noExecute = self.isWindows = False
        self.useValgrind = self.valgrindLeakCheck = False
        self.valgrindArgs: list[str] = []
        self.valgrindUserArgs: list[str] = []
        self.bashPath: str | None = None
        self.maxIndividualTestTime: float = 0
        self.maxIndividualTestTimeIsSupported = (True, "")
        self.maxRetriesPerTest: int | None = None
        self.per_test_coverage = self.update_tests = self.shuffles = False
        self.gtest_sharding = True
        self.test_updaters: list[Any] = []
        self.parallelism_groups: dict[str, int | None] = {}
        self.numErrors = self.numWarnings = 0
        self.initial_environment: dict[str, str] = {}
        self.initial_features: list[str] = []
        vars(self).update(settings)

    def describe(self) -> dict[str, Any]:
        """What configs may have changed, for the native program."""
        timeout = self.maxIndividualTestTime
        if not isinstance(timeout, (int, float)) or timeout < 0:
            self.fatal(f"maxIndividualTestTime must be a number of seconds, 0 or more, not {timeout!r}")
        return {
            "timeout": timeout,
            "per_test_coverage": bool(self.per_test_coverage),
            "has_test_updaters": bool(self.test_updaters),
            "parallelism_groups": self.parallelism_groups,
        }

    def load_config(self, config: TestingConfig, path: str) -> TestingConfig:
        self.dbg(f"load_config from {path!r}")
        config.load_from_path(path, self)
        return config

    def getBashPath(self) -> str:
        if self.bashPath is None:
            self.bashPath = lit.util.which("bash", os.pathsep.join(self.path)) or lit.util.which("bash") or ""
        return self.bashPath

    def getToolsPath(self, dir: str | None, paths: str, tools: list[str]) -> str | None:
        if dir and os.path.isabs(dir) and os.path.isdir(dir):
            return dir if lit.util.checkToolsPath(dir, tools) else None
        return lit.util.whichTools(tools, paths)

    def substitute(self, string: str) -> str:
        """Fills `%(name)s` in from the parameters, as generated site configs ask."""
        try:
            return string % self.params
        except KeyError as missing:
            self.fatal(f"unable to find {missing.args[0]!r} parameter, use '--param={missing.args[0]}=VALUE'")

    def _report(self, kind: str, message: object) -> None:
        caller = sys._getframe(2)
        place = f"{os.path.abspath(caller.f_code.co_filename)}:{caller.f_lineno}"
        sys.stdout.flush()
        ask("diagnostic", kind=kind, line=f"{self.progname}: {place}: {kind}: {message}")

    def dbg(self, message: object) -> None:
        if self.debug:
            self._report("note", message)

    def note(self, message: object) -> None:
        self._report("note", message)

    def warning(self, message: object) -> None:
        self.numWarnings += 1
        self._report("warning", message)

    def error(self, message: object) -> None:
        self.numErrors += 1
        self._report("error", message)

    def fatal(self, message: object) -> NoReturn:
        self._report("fatal", message)
        sys.exit(2)
