"""Tests and results, as custom formats see them."""

from __future__ import annotations

import os

from lit.BooleanExpression import BooleanExpression

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, ClassVar

    from lit.TestingConfig import TestingConfig


class ResultCode:
    """There is one object for each name, so codes may be compared with `is`."""

    _by_name: ClassVar[dict[str, ResultCode]] = {}
    name: str
    label: str
    isFailure: bool

    def __new__(cls, name: str, label: str, isFailure: bool) -> ResultCode:
        code = cls._by_name.setdefault(name, super().__new__(cls))
        code.name, code.label, code.isFailure = name, label, isFailure
        return code

    def __getnewargs__(self) -> tuple[str, str, bool]:
        return self.name, self.label, self.isFailure

    def __repr__(self) -> str:
        return f"ResultCode{(self.name, self.isFailure)!r}"

    @staticmethod
    def all_codes() -> Iterable[ResultCode]:
        return ResultCode._by_name.values()


EXCLUDED = ResultCode("EXCLUDED", "Excluded", False)
SKIPPED = ResultCode("SKIPPED", "Skipped", False)
UNSUPPORTED = ResultCode("UNSUPPORTED", "Unsupported", False)
PASS = ResultCode("PASS", "Passed", False)
FLAKYPASS = ResultCode("FLAKYPASS", "Passed With Retry", False)
XFAIL = ResultCode("XFAIL", "Expectedly Failed", False)
UNRESOLVED = ResultCode("UNRESOLVED", "Unresolved", True)
TIMEOUT = ResultCode("TIMEOUT", "Timed Out", True)
FAIL = ResultCode("FAIL", "Failed", True)
XPASS = ResultCode("XPASS", "Unexpectedly Passed", True)


class MetricValue:
    def __init__(self, value: Any) -> None:
        self.value = value

    def format(self) -> str:
        return f"{self.value:.4f}" if isinstance(self.value, float) else str(self.value)

    def todata(self) -> Any:
        return self.value


class IntMetricValue(MetricValue):
    pass


class RealMetricValue(MetricValue):
    pass


class JSONMetricValue(MetricValue):
    pass


def toMetricValue(value: Any) -> MetricValue:
    if isinstance(value, MetricValue):
        return value
    return {int: IntMetricValue, float: RealMetricValue}.get(type(value), JSONMetricValue)(value)


class Result:
    def __init__(
        self,
        code: ResultCode,
        output: str = "",
        elapsed: float | None = None,
        attempts: int = 1,
        max_allowed_attempts: int | None = None,
    ) -> None:
        self.code = code
        self.output = output
        self.elapsed = elapsed
        self.attempts = attempts
        self.max_allowed_attempts = max_allowed_attempts
        self.metrics: dict[str, MetricValue] = {}
        self.microResults: dict[str, Result] = {}
        self.failed_attempts: list[str] = []
        # Whether `microResults` are tests, named by their paths in the suite, that stand in for this one.
        self.is_batch = False

    def addMetric(self, name: str, value: MetricValue) -> None:
        if name in self.metrics:
            raise ValueError(f"result already includes metrics for {name!r}")
        self.metrics[name] = toMetricValue(value)

    def addMicroResult(self, name: str, microResult: Result) -> None:
        if name in self.microResults:
            raise ValueError(f"result already includes microResult for {name!r}")
        self.microResults[name] = microResult

    @staticmethod
    def from_description(described: dict[str, Any]) -> Result:
        result = Result(ResultCode._by_name[described["code"]], described["output"])
        result.failed_attempts = described.get("failed_attempts", [])
        result.attempts = len(result.failed_attempts) + 1
        result.max_allowed_attempts = described.get("allowed_attempts")
        return result

    def describe(self) -> dict[str, Any]:
        """The form that the native program reads."""
        output: object = self.output or ""
        return {
            "code": self.code.name,
            "label": self.code.label,
            "is_failure": bool(self.code.isFailure),
            "output": output.decode(errors="replace") if isinstance(output, bytes) else str(output),
            "elapsed": self.elapsed,
            "metrics": {name: value.todata() for name, value in self.metrics.items()},
            "failed_attempts": self.failed_attempts,
            "allowed_attempts": self.max_allowed_attempts,
            "parts": [(name, part.describe()) for name, part in self.microResults.items()],
            "is_batch": self.is_batch,
        }


class TestSuite:
    def __init__(self, name: str, source_root: str, exec_root: str, config: TestingConfig) -> None:
        self.name = name
        self.source_root = source_root
        self.exec_root = exec_root
        # Where tests run. It differs from `exec_root` where the run has moved their output.
        self.working_root = exec_root
        self.config = config

    def getSourcePath(self, components: Sequence[str]) -> str:
        return os.path.join(self.source_root, *components)

    def getExecPath(self, components: Sequence[str]) -> str:
        return os.path.join(self.exec_root, *components)


class Test:
    def __init__(
        self, suite: TestSuite, path_in_suite: Sequence[str], config: TestingConfig, file_path: str | None = None
    ) -> None:
        self.suite = suite
        self.path_in_suite = path_in_suite
        self.config = config
        self.file_path = file_path
        self.xfails: list[str] = []
        self.requires: list[str] = []
        self.unsupported: list[str] = []
        self.xfail_not = False
        self.exclude_xfail = False
        self.allowed_retries: int = getattr(config, "test_retry_attempts", 0)
        self.result: Result | None = None
        # For a batch: the path of each case in the suite, with the name that its program knows it by.
        self.cases: dict[str, str] = {}
        # The paths of the cases to run, unless that is all of them.
        self.selected_cases: list[str] | None = None

    def getFullName(self) -> str:
        return f"{self.suite.config.name} :: {'/'.join(self.path_in_suite)}"

    def getFilePath(self) -> str:
        return self.file_path or self.getSourcePath()

    def getSourcePath(self) -> str:
        return self.suite.getSourcePath(self.path_in_suite)

    def getExecPath(self) -> str:
        return self.suite.getExecPath(self.path_in_suite)

    def _holds(self, condition: str) -> bool:
        return BooleanExpression.evaluate(condition, self.config.available_features)

    def isExpectedToFail(self) -> bool:
        return not self.xfail_not and any(condition == "*" or self._holds(condition) for condition in self.xfails)

    def getMissingRequiredFeaturesFromList(self, features: Iterable[str]) -> list[str]:
        return [condition for condition in self.requires if not BooleanExpression.evaluate(condition, features)]

    def getMissingRequiredFeatures(self) -> list[str]:
        return self.getMissingRequiredFeaturesFromList(self.config.available_features)

    def getUnsupportedFeatures(self) -> list[str]:
        return list(filter(self._holds, self.unsupported))
