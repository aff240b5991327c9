"""What custom formats derive from."""

from __future__ import annotations

import os

import lit.util
from lit.Test import FAIL, PASS, UNSUPPORTED, Result, Test

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lit.LitConfig import LitConfig
    from lit.Test import TestSuite
    from lit.TestingConfig import TestingConfig


class TestFormat:
    def getTestsForPath(
        self, testSuite: TestSuite, path_in_suite: tuple[str, ...], litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        yield Test(testSuite, path_in_suite, localConfig)


class FileBasedTest(TestFormat):
    """Each file with one of the config's suffixes is a test."""

    def getTestsForPath(
        self, testSuite: TestSuite, path_in_suite: tuple[str, ...], litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        name = path_in_suite[-1]
        if os.path.splitext(name)[1] in localConfig.suffixes and name[0] != "." and name not in localConfig.excludes:
            yield Test(testSuite, path_in_suite, localConfig)

    def getTestsInDirectory(
        self, testSuite: TestSuite, path_in_suite: tuple[str, ...], litConfig: LitConfig, localConfig: TestingConfig
    ) -> Iterator[Test]:
        for name in lit.util.listdir_files(testSuite.getSourcePath(path_in_suite)):
            yield from self.getTestsForPath(testSuite, (*path_in_suite, name), litConfig, localConfig)


class ExecutableTest(FileBasedTest):
    """Each file is a program, which passes by exiting with 0."""

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        if test.config.unsupported:
            return Result(UNSUPPORTED, "Test is unsupported")
        out, err, status = lit.util.executeCommand([test.getSourcePath()])
        return Result(FAIL, out + err) if status else Result(PASS)
