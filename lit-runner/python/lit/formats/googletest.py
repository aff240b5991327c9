"""Programs that are built with GoogleTest. Their cases run in batches, and are reported one by one."""

from __future__ import annotations

import json
import os
import sys

import lit.util
from lit.formats.base import TestFormat
from lit.Test import FAIL, PASS, SKIPPED, Result, Test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from lit.LitConfig import LitConfig
    from lit.Test import TestSuite
    from lit.TestingConfig import TestingConfig

# It does not follow the number of cores, so that the machines of a sharded run agree on what the tests are.
_BATCH_SIZE = 64
_UNLISTABLE = "failed_to_discover_tests_from_gtest"


class GoogleTest(TestFormat):
    def __init__(
        self, test_sub_dirs: str, test_suffix: str, run_under: Sequence[str] | str = (), test_prefix: str | None = None
    ) -> None:
        self.test_sub_dirs = str(test_sub_dirs).split(";")
        self.test_suffixes = {test_suffix, test_suffix + ".py"}
        self.test_prefixes = {test_prefix} if test_prefix else None
        self.run_under = run_under

    def prepareCmd(self, cmd: list[str]) -> list[str]:
        import shlex

        launcher = shlex.split(self.run_under) if isinstance(self.run_under, str) else self.run_under
        return [*launcher, *([sys.executable] if cmd[0].endswith(".py") else []), *cmd]

    def get_num_tests(self, path: str, litConfig: LitConfig, localConfig: TestingConfig) -> int | None:
        command = self.prepareCmd([path, "--gtest_list_tests", "--gtest_filter=-*DISABLED_*"])
        try:
            out, err, status = lit.util.executeCommand(command, env=localConfig.environment)
        except OSError as error:
            out, err, status = "", str(error), 1
        if status != 0:
            litConfig.warning(f"unable to discover google-tests in {path!r}: {out}{err}")
            return None
        return sum(line.startswith("  ") for line in out.splitlines())

    def getTestsInDirectory(
        self, testSuite: TestSuite, path_in_suite: tuple[str, ...], litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        for sub_dir in self.test_sub_dirs:
            folder = os.path.join(testSuite.getSourcePath(path_in_suite), sub_dir)
            if not os.path.isdir(folder):
                continue
            for name in lit.util.listdir_files(folder, self.test_suffixes, prefixes=self.test_prefixes):
                program = os.path.join(folder, name)
                count = self.get_num_tests(program, litConfig, localConfig)
                batches = -(-(count or 0) // _BATCH_SIZE) if litConfig.gtest_sharding else min(count or 0, 1)
                endings = [(_UNLISTABLE,)] if count is None else [(str(at), str(batches)) for at in range(batches)]
                for ending in endings:
                    yield Test(testSuite, (*path_in_suite, sub_dir, name, *ending), localConfig, file_path=program)

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        import tempfile

        if test.path_in_suite[-1] == _UNLISTABLE or test.file_path is None:
            return Result(FAIL, f"{test.getFilePath()} did not list its cases; run the folder that holds it")
        if litConfig.noExecute:
            return Result(PASS)
        *program_path, index, batches = test.path_in_suite
        variables = {"GTEST_TOTAL_SHARDS": batches, "GTEST_SHARD_INDEX": index} if litConfig.gtest_sharding else {}
        command = litConfig.valgrindArgs + self.prepareCmd([test.file_path])
        with tempfile.TemporaryDirectory() as folder:
            report = os.path.join(folder, "report.json")
            env = {**test.config.environment, **variables, "GTEST_OUTPUT": f"json:{report}"}
            out, _, status = lit.util.executeCommand(command, env=env, redirect_stderr=True)
            cases = _read_cases(report)
        script = " ".join([*(f"{name}={value}" for name, value in variables.items()), *command])
        if cases is None:
            return Result(FAIL, f"Script(shard):\n--\n{script}\n--\n\n{out}\n--\nexit: {status}, with no report\n")
        results = {name: _case_result(name, case, test.file_path, out) for name, case in cases.items()}
        failures = "\n".join(result.output for result in results.values() if result.code is FAIL)
        if status != 0 and not failures:
            # A sanitizer, for one, fails the program after every case has passed.
            return Result(FAIL, f"Script(shard):\n--\n{script}\n--\n\n{out}\n--\nexit: {status}\n")
        batch = Result(FAIL if failures else PASS, failures)
        batch.is_batch = True
        for (group, name), result in results.items():
            batch.addMicroResult("/".join([*program_path, group, name]), result)
        return batch


def _read_cases(report: str) -> dict[tuple[str, str], Any] | None:
    try:
        with open(report, encoding="utf-8", errors="replace") as file:
            groups = json.load(file)["testsuites"]
    except (OSError, ValueError):
        return None
    cases = {(group["name"], case["name"]): case for group in groups for case in group["testsuite"]}
    return {name: case for name, case in cases.items() if case.get("result") != "SUPPRESSED"}


def _case_result(name: tuple[str, str], case: Any, program: str, out: str) -> Result:
    full_name = ".".join(name)
    output = f"Script:\n--\n{program} --gtest_filter={full_name}\n--\n"
    elapsed = float(case.get("time", "0s").rstrip("s"))
    if "failures" not in case:
        return Result(SKIPPED if case.get("result") == "SKIPPED" else PASS, output, elapsed)
    printed = out.partition(f"[ RUN      ] {full_name}\n")[2].partition("[  FAILED  ]")[0]
    return Result(FAIL, output + (printed or "\n".join(failure["failure"] for failure in case["failures"])), elapsed)
