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
    def __init__(self, settings: dict[str, Any], builtin_params: dict[str, Any]) -> None:
        self.progname = "lit"
        self.params = {**builtin_params, **settings["params"]}
        self.path: list[str] = settings["path"]
        self.quiet = settings["quiet"]
        self.debug = settings["debug"]
        self.noExecute = settings["no_execute"]
        self.isWindows = False
        self.bashPath: str | None = None
        self.valgrindArgs: list[str] = settings["valgrind"]
        self.useValgrind = bool(self.valgrindArgs)
        self.valgrindLeakCheck = settings["valgrind_leak_check"]
        self.valgrindUserArgs = settings["valgrind_user_args"]
        self.config_prefix = settings["config_prefix"]
        self.maxIndividualTestTime = settings["timeout"] or 0
        self.maxIndividualTestTimeIsSupported = (True, "")
        self.maxRetriesPerTest = settings["retries"]
        self.per_test_coverage = settings["per_test_coverage"]
        self.gtest_sharding = settings["gtest_sharding"]
        self.update_tests = settings["update_tests"]
        self.test_updaters: list[object] = []
        self.parallelism_groups: dict[str, int | None] = {}
        self.numErrors = 0
        self.numWarnings = 0
        self.initial_environment: dict[str, str] = settings["environment"]
        self.initial_features: list[str] = settings["features"]

    def describe(self) -> dict[str, Any]:
        """What configs may have changed, for the native program."""
        timeout = self.maxIndividualTestTime
        if not isinstance(timeout, (int, float)) or timeout < 0:
            self.fatal(f"maxIndividualTestTime must be a number of seconds, 0 or more, not {timeout!r}")
        return {
            "timeout": timeout,
            "per_test_coverage": bool(self.per_test_coverage),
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
