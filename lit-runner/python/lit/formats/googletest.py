"""Programs that are built with GoogleTest. Their cases run in batches, and are reported one by one."""

from __future__ import annotations

import json
import os
import sys

import lit.util
from lit.formats.base import TestFormat
from lit.Test import FAIL, PASS, SKIPPED, UNRESOLVED, Result, Test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from lit.LitConfig import LitConfig
    from lit.Test import TestSuite
    from lit.TestingConfig import TestingConfig

# It does not follow the number of cores, so that the machines of a sharded run agree on what the tests are.
_BATCH_SIZE = 64
# The system takes no longer variable than 128 KiB.
_MAX_FILTER_VARIABLE = 100_000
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

    def _list_cases(self, path: str, litConfig: LitConfig, localConfig: TestingConfig) -> list[tuple[str, str]] | None:
        """The group and the name of each case that would run, in the order in which the program deals out shards."""
        command = self.prepareCmd([path, "--gtest_list_tests"])
        try:
            out, err, status = lit.util.executeCommand(command, env=localConfig.environment)
        except OSError as error:
            out, err, status = "", str(error), 1
        if status != 0:
            litConfig.warning(f"unable to discover google-tests in {path!r}: {out}{err}")
            return None
        runs_disabled = localConfig.environment.get("GTEST_ALSO_RUN_DISABLED_TESTS", "0") != "0"
        cases, group = [], ""
        for line in out.splitlines():
            name = line.partition("  # ")[0].strip()
            if not line.startswith("  "):
                group = name[:-1] if name.endswith(".") else group
            elif group and (runs_disabled or "/DISABLED_" not in f"/{group}/{name}"):
                cases.append((group, name))
        return cases

    def getTestsInDirectory(
        self, testSuite: TestSuite, path_in_suite: tuple[str, ...], litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        for sub_dir in self.test_sub_dirs:
            folder = os.path.join(testSuite.getSourcePath(path_in_suite), sub_dir)
            if not os.path.isdir(folder):
                continue
            for name in lit.util.listdir_files(folder, self.test_suffixes, prefixes=self.test_prefixes):
                program = os.path.join(folder, name)
                parts = (*path_in_suite, sub_dir, name)
                cases = self._list_cases(program, litConfig, localConfig)
                if cases is None:
                    yield Test(testSuite, (*parts, _UNLISTABLE), localConfig, file_path=program)
                    continue
                batches = -(-len(cases) // _BATCH_SIZE) if litConfig.gtest_sharding else min(len(cases), 1)
                for index in range(batches):
                    batch = Test(testSuite, (*parts, str(index), str(batches)), localConfig, file_path=program)
                    batch.cases = {"/".join((*parts, *case)): ".".join(case) for case in cases[index::batches]}
                    yield batch

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        import tempfile

        if test.path_in_suite[-1] == _UNLISTABLE or test.file_path is None:
            return Result(FAIL, f"{test.getFilePath()} did not list its cases; run the folder that holds it")
        if litConfig.noExecute:
            return Result(PASS)
        *program_path, index, batches = test.path_in_suite
        variables = {"GTEST_SHUFFLE": "1" if litConfig.shuffles else "0"}
        if litConfig.shuffles:
            variables["GTEST_RANDOM_SEED"] = test.config.environment.get("GTEST_RANDOM_SEED") or _random_seed()
        if test.selected_cases is not None:
            # A filter has no way to escape its own signs.
            names = (test.cases[path].translate(dict.fromkeys(b":-*", "?")) for path in test.selected_cases)
            variables["GTEST_FILTER"] = ":".join(names)
        elif litConfig.gtest_sharding:
            variables.update(GTEST_TOTAL_SHARDS=batches, GTEST_SHARD_INDEX=index)
        command = litConfig.valgrindArgs + self.prepareCmd([test.file_path])
        with tempfile.TemporaryDirectory() as folder:
            report = os.path.join(folder, "report.json")
            if len(variables.get("GTEST_FILTER", "")) > _MAX_FILTER_VARIABLE:
                with open(os.path.join(folder, "flags"), "w", encoding="utf-8") as flags:
                    flags.write(f"--gtest_filter={variables.pop('GTEST_FILTER')}\n")
                command.append(f"--gtest_flagfile={flags.name}")
            env = {**test.config.environment, **variables, "GTEST_OUTPUT": f"json:{report}"}
            out, _, status = lit.util.executeCommand(command, env=env, redirect_stderr=True)
            cases = _read_cases(report)
        script = " ".join([*(f"{name}={value}" for name, value in variables.items()), *command])
        if cases is None:
            return Result(FAIL, f"Script(shard):\n--\n{script}\n--\n\n{out}\n--\nexit: {status}, with no report\n")
        results = {
            "/".join((*program_path, *name)): _case_result(name, case, test.file_path, out)
            for name, case in cases.items()
        }
        for path in test.selected_cases or ():
            results.setdefault(path, Result(UNRESOLVED, f"{script} did not report {test.cases[path]}\n"))
        failures = "\n".join(result.output for result in results.values() if result.code.isFailure)
        if status != 0 and not failures:
            # A sanitizer, for one, fails the program after every case has passed.
            return Result(FAIL, f"Script(shard):\n--\n{script}\n--\n\n{out}\n--\nexit: {status}\n")
        if failures and litConfig.shuffles:
            failures += f"\nThe cases were shuffled: {script}\n"
        batch = Result(FAIL if failures else PASS, failures)
        batch.is_batch = True
        batch.microResults = results
        return batch


def _random_seed() -> str:
    import random

    return str(random.randint(1, 99999))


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
