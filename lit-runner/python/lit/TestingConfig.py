"""`config`: the settings of a suite or a folder."""

from __future__ import annotations

import os
import sys

import lit.TestRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lit.LitConfig import LitConfig


class TestingConfig:
    """A config may give it any attribute. Those set here are the ones that lit reads."""

    def __init__(self) -> None:
        self.parent: TestingConfig | None = None
        self.name = "<unnamed>"
        self.suffixes: set[str] = set()
        self.excludes: set[str] = set()
        self.test_format: Any = None
        self.test_source_root: str | None = None
        self.test_exec_root: str | None = None
        self.environment: dict[str, str] = {}
        self.substitutions: list[tuple[str, Any]] = []
        self.recursiveExpansionLimit: int | None = None
        self.available_features: set[str] = set()
        self.limit_to_features: set[str] = set()
        self.unsupported = False
        self.pipefail = True
        self.standalone_tests = False
        self.parallelism_group: Any = None
        self.maxIndividualTestTime: int | None = None

    @staticmethod
    def fromdefaults(litConfig: LitConfig) -> TestingConfig:
        config = TestingConfig()
        config.environment.update(litConfig.initial_environment)
        config.available_features.update(litConfig.initial_features)
        return config

    @property
    def root(self) -> TestingConfig:
        return self if self.parent is None else self.parent.root

    def load_from_path(self, path: str, litConfig: LitConfig) -> None:
        path = os.fspath(path)
        try:
            with open(path, "rb") as file:
                source = file.read()
        except OSError as error:
            litConfig.fatal(f"unable to load config file: {path!r}: {error.strerror}")
        # Configs count on `os` and `sys` without importing them, and on the name of the module that runs them.
        scope = {"config": self, "lit_config": litConfig, "os": os, "sys": sys, "__file__": path, "__name__": __name__}
        scope["SubstituteCaptures"] = SubstituteCaptures
        try:
            exec(compile(source, path, "exec", dont_inherit=True), scope)
        except SystemExit as exit_request:
            # A bare `sys.exit()` only ends this file.
            if exit_request.args:
                raise
        except Exception as error:
            import traceback

            own_frames = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(traceback.format_exception(type(error), error, own_frames))
            litConfig.fatal(f"unable to parse config file {path!r}, traceback: {trace}")

    def finish(self, litConfig: LitConfig) -> None:
        """Gives the attributes the types that the next config file may count on."""
        self.name = str(self.name)
        self.suffixes, self.excludes = set(self.suffixes), set(self.excludes)
        self.environment, self.substitutions = dict(self.environment), list(self.substitutions)
        self.test_source_root = self.test_source_root and str(self.test_source_root)
        self.test_exec_root = self.test_exec_root and str(self.test_exec_root)
        if litConfig.maxRetriesPerTest is not None and getattr(self, "test_retry_attempts", None) is None:
            self.test_retry_attempts = litConfig.maxRetriesPerTest
        limit = self.recursiveExpansionLimit
        if limit is not None and not (isinstance(limit, int) and limit >= 0):
            litConfig.fatal(f"recursiveExpansionLimit must be None or a whole number, 0 or more, not {limit!r}")


def describe_config(config: TestingConfig) -> dict[str, Any]:
    """The settings that the native program reads."""
    return {
        "suffixes": list(config.suffixes),
        "excludes": list(config.excludes),
        "standalone_tests": bool(config.standalone_tests),
        "environment": {str(name): str(value) for name, value in config.environment.items() if value is not None},
        "substitutions": lit.TestRunner.describe_substitutions(config.substitutions),
        "recursion_limit": config.recursiveExpansionLimit,
        "pipefail": bool(config.pipefail),
        "features": list(config.available_features),
        "limit_to_features": list(config.limit_to_features),
        "unsupported": bool(config.unsupported),
        "retries": getattr(config, "test_retry_attempts", 0),
        "timeout": config.maxIndividualTestTime,
        "parallelism_group": None if callable(config.parallelism_group) else config.parallelism_group,
    }


class SubstituteCaptures:
    """A replacement that refers to its pattern's groups, as `\\1`."""

    def __init__(self, substitution: str) -> None:
        self.substitution = substitution

    def replace(self, _pattern: str, _replacement: str) -> str:
        """Code that doubles the backslashes of a replacement leaves this one alone."""
        return self.substitution

    def __str__(self) -> str:
        return self.substitution

    def __len__(self) -> int:
        return len(self.substitution)

    def __getitem__(self, item: int | slice) -> str:
        return self.substitution[item]
