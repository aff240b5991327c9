"""The steps of a shell test, for formats that build on them. The native program does the work of each."""

from __future__ import annotations

import os

from lit import Test
from lit._channel import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

    from lit.LitConfig import LitConfig

# A config that replaces one of these changes how its shell tests run, so they then run through this module.
REPLACEABLE = (
    "executeShTest",
    "parseIntegratedTestScript",
    "getTempPaths",
    "getDefaultSubstitutions",
    "applySubstitutions",
    "_runShTest",
)

kIsWindows = False
kPdbgRegex = r"""%dbg\(([^)'"]*)\)((?:.|\n)*)"""
_KEYWORDS = ("RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "ALLOW_RETRIES:", "END.", "DEFINE:", "REDEFINE:")


class ScriptFatal(Exception):
    """The script itself is at fault, so the test is unresolved."""


def buildPdbgCommand(msg: str, cmd: str) -> str:
    return f"%dbg({msg}) {cmd}"


class ParserKind:
    TAG, COMMAND, LIST, SPACE_LIST, BOOLEAN_EXPR, INTEGER, CUSTOM, DEFINE, REDEFINE = range(9)


class IntegratedTestKeywordParser:
    """Collects the lines of a test that hold one more keyword."""

    def __init__(
        self,
        keyword: str,
        kind: int,
        parser: Callable[[int, str, Any], Any] | None = None,
        initial_value: Any = None,
    ) -> None:
        if (kind == ParserKind.CUSTOM) != (parser is not None):
            raise ValueError("a parser function goes with ParserKind.CUSTOM, and only with it")
        self.keyword = keyword
        self.kind = kind
        self.parser = parser
        self.value = initial_value
        self.parsed_lines: list[tuple[int, str]] = []
        self._initial_length = len(initial_value) if isinstance(initial_value, list) else 0

    def parseLine(self, line_number: int, line: str) -> None:
        self.parsed_lines.append((line_number, line))
        if self.parser is not None:
            self.value = self.parser(line_number, line, self.value)
        elif self.kind == ParserKind.TAG:
            self.value = not line.strip() or self.value
        else:
            self.value = [] if self.value is None else self.value
            self._extend(line)

    def _extend(self, line: str) -> None:
        if self.kind == ParserKind.LIST:
            self.value.extend(part.strip() for part in line.split(","))
        elif self.kind == ParserKind.SPACE_LIST:
            self.value.extend(line.split())
        elif self.kind == ParserKind.INTEGER:
            self.value.append(int(line))
        elif not line.rstrip().endswith("\\"):
            # These kinds read as a keyword of lit's own does, continued lines included.
            keyword, field = {
                ParserKind.COMMAND: ("RUN:", "steps"),
                ParserKind.BOOLEAN_EXPR: ("XFAIL:", "xfails"),
                ParserKind.DEFINE: ("DEFINE:", "steps"),
                ParserKind.REDEFINE: ("REDEFINE:", "steps"),
            }[self.kind]
            directives = [(number, keyword, text) for number, text in self.parsed_lines]
            self.value[self._initial_length :] = ask("parse", directives=directives)[field]

    def getValue(self) -> Any:
        return self.value


def parseIntegratedTestScriptCommands(source_path: str, keywords: Iterable[str]) -> list[tuple[int, str, str]]:
    found = ask("find_directives", path=source_path, keywords=list(keywords))
    return [(line, keyword, text) for line, keyword, text in found]


def parseIntegratedTestScript(
    test: Test.Test, additional_parsers: Iterable[IntegratedTestKeywordParser] = (), require_script: bool = True
) -> list[Any] | Test.Result:
    """The steps of the test's script, or its result if it is not to run. Fills in the test's conditions."""
    from lit.TestingConfig import describe_config

    parsers = {parser.keyword: parser for parser in additional_parsers}
    try:
        own = []
        for line, keyword, text in parseIntegratedTestScriptCommands(test.getSourcePath(), [*_KEYWORDS, *parsers]):
            if keyword == "END." and not text.strip():
                break
            if keyword in parsers:
                parsers[keyword].parseLine(line, text)
            else:
                own.append((line, keyword, text))
        script = ask("parse", directives=own)
        if require_script and not any(isinstance(step, str) for step in script["steps"]):
            raise ValueError("Test has no 'RUN:' line")
        test.xfails += script["xfails"]
        test.requires += script["requires"]
        test.unsupported += script["unsupported"]
        test.allowed_retries = test.allowed_retries if script["retries"] is None else script["retries"]
        skipped = ask(
            "reason_to_skip",
            config=describe_config(test.config),
            requires=test.requires,
            unsupported=test.unsupported,
            is_excluded=test.exclude_xfail and test.isExpectedToFail(),
        )
    except ValueError as error:
        return Test.Result(Test.UNRESOLVED, str(error))
    return Test.Result.from_description(skipped) if skipped else list(script["steps"])


def getTempPaths(test: Test.Test) -> tuple[str, str]:
    folder, name = os.path.split(test.getExecPath())
    return os.path.join(folder, "Output"), os.path.join(folder, "Output", name)


def getDefaultSubstitutions(
    test: Test.Test, tmpDir: str, tmpBase: str, normalize_slashes: bool = False
) -> list[tuple[str, Any]]:
    defaults = ask("default_substitutions", source=test.getSourcePath(), temp_base=tmpBase)
    return [*test.config.substitutions, *((pattern, value) for pattern, value in defaults)]


def describe_substitutions(substitutions: Iterable[tuple[Any, Any]]) -> list[tuple[str, str, bool]]:
    """Each pattern, its replacement, and whether that is a template. A plain string is literal text."""
    return [(_with_flags(pattern), str(value), _is_template(value)) for pattern, value in substitutions]


def _with_flags(pattern: Any) -> str:
    if isinstance(pattern, str):
        return pattern
    import re

    flags = {"a": re.ASCII, "i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
    letters = "".join(letter for letter, flag in flags.items() if getattr(pattern, "flags", 0) & flag)
    return (f"(?{letters})" if letters else "") + str(getattr(pattern, "pattern", pattern))


def _is_template(value: Any) -> bool:
    """LLVM's lit makes a replacement literal by doubling its backslashes, which `SubstituteCaptures` declines."""
    if isinstance(value, (str, os.PathLike)) or not hasattr(value, "replace"):
        return False
    return str(value.replace("\\", "\\\\")) == str(value)


def applySubstitutions(
    script: Iterable[Any],
    substitutions: Iterable[tuple[Any, Any]],
    conditions: Iterable[str] = (),
    recursion_limit: int | None = None,
) -> list[str]:
    lines: list[str] = ask(
        "expand",
        steps=list(script),
        substitutions=describe_substitutions(substitutions),
        features=[name for name in conditions if not isinstance(conditions, dict) or conditions[name]],
        recursion_limit=recursion_limit,
    )
    return lines


def _run(request: str, test: Test.Test, bash: bool, temp_base: str, lines: Sequence[str], cwd: str) -> Any:
    from lit.TestingConfig import describe_config

    beside_inputs = os.path.join(test.suite.working_root, *test.path_in_suite[:-1])
    if cwd == os.path.dirname(test.getExecPath()) and os.path.isdir(beside_inputs):
        cwd = beside_inputs
    job = {
        "name": test.getFullName(),
        "source": test.getSourcePath(),
        "cwd": cwd,
        "temp_base": temp_base,
        "lines": list(lines),
        "bash": bool(bash),
    }
    try:
        return ask(request, config=describe_config(test.config), retries=test.allowed_retries, **job)
    except ValueError as error:
        raise ScriptFatal(str(error)) from None


def executeScriptInternal(
    test: Test.Test, litConfig: LitConfig, tmpBase: str, commands: Sequence[str], cwd: str, debug: bool = True
) -> tuple[str, str, int, None]:
    """Runs `commands` once. Gives the log, standard error, the exit code, and no timeout: those end the process."""
    stdout, stderr, status = _run("run", test, False, tmpBase, commands, cwd)
    if not debug:
        # Only what the commands printed, out of its frames in the log.
        streams: dict[str, list[str]] = {"stdout": [], "stderr": []}
        current: list[str] = []
        for line in stdout.splitlines(keepends=True):
            if line.startswith("# .---"):
                current = streams.get(line[len("# .---command ") :].rstrip("-\n"), [])
            elif line.startswith("# | "):
                current.append(line[len("# | ") :])
        stdout, stderr = "".join(streams["stdout"]), "".join(streams["stderr"])
    return stdout, stderr, status, None


def executeScript(
    test: Test.Test, litConfig: LitConfig, tmpBase: str, commands: Sequence[str], cwd: str
) -> tuple[str, str, int, None]:
    stdout, stderr, status = _run("run", test, True, tmpBase, commands, cwd)
    return stdout, stderr, status, None


def _runShTest(
    test: Test.Test, litConfig: LitConfig, useExternalSh: bool, script: Sequence[str], tmpBase: str
) -> Test.Result:
    cwd = os.path.dirname(test.getExecPath())
    return Test.Result.from_description(_run("run_with_retries", test, useExternalSh, tmpBase, script, cwd))


def executeShTest(
    test: Test.Test,
    litConfig: LitConfig,
    useExternalSh: bool,
    extra_substitutions: Iterable[tuple[Any, Any]] = (),
    preamble_commands: Iterable[str] = (),
) -> Test.Result:
    if test.config.unsupported:
        return Test.Result(Test.UNSUPPORTED, "Test is unsupported")
    preamble = [buildPdbgCommand("preamble command line", command) for command in preamble_commands]
    steps = parseIntegratedTestScript(test, require_script=not preamble)
    if isinstance(steps, Test.Result):
        return steps
    if litConfig.noExecute:
        return Test.Result(Test.PASS)
    folder, base = getTempPaths(test)
    substitutions = [*extra_substitutions, *getDefaultSubstitutions(test, folder, base)]
    config = test.config
    lines = applySubstitutions(
        preamble + steps, substitutions, config.available_features, config.recursiveExpansionLimit
    )
    return _runShTest(test, litConfig, useExternalSh, lines, base)
