"""Answers the native program: loads configs, and lists and runs the tests of formats that have their own code."""

from __future__ import annotations

import os
import sys

import lit.formats
import lit.TestRunner
from lit import _channel
from lit.LitConfig import LitConfig
from lit.Test import UNRESOLVED, Result, Test, TestSuite
from lit.TestingConfig import TestingConfig, describe_config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _shell_test_code(format_class: type) -> list[object]:
    """All the code that finds and runs a shell test. While it is ours, the native program can do the job alone."""
    methods = [getattr(format_class, name, None) for name in ("execute", "getTestsInDirectory", "getTestsForPath")]
    return [*methods, *(getattr(lit.TestRunner, name) for name in lit.TestRunner.REPLACEABLE)]


_STOCK_CODE = _shell_test_code(lit.formats.ShTest)


class Host:
    """Each public method is a request."""

    def __init__(self, builtin_params: dict[str, Any]) -> None:
        self._builtin_params = builtin_params
        self._configs: list[TestingConfig] = []
        self._suites: dict[int, TestSuite] = {}
        self._tests: list[Test] = []
        self._awaits_workers = False

    def start(self, argv: list[str], params: dict[str, str], withheld_variables: list[str], **settings: Any) -> None:
        for name in withheld_variables:
            os.environ.pop(name, None)
        if sys.argv[0] == "-c":
            sys.argv = argv
        self._lit_config = LitConfig(params={**self._builtin_params, **params}, **settings)

    def load_suite(self, path: str) -> dict[str, Any]:
        config_map = self._lit_config.params.get("config_map") or {}
        path = config_map.get(os.path.realpath(path)) or config_map.get(path) or path
        config = TestingConfig.fromdefaults(self._lit_config)
        reply = self._load(config, path)
        roots = {"source_root": config.test_source_root or None, "exec_root": config.test_exec_root or None}
        return {**reply, "name": config.name, **roots}

    def load_local(self, path: str, parent: int) -> dict[str, Any]:
        import copy

        return self._load(copy.deepcopy(self._configs[parent]), path)

    def _load(self, config: TestingConfig, path: str) -> dict[str, Any]:
        config.load_from_path(path, self._lit_config)
        config.finish(self._lit_config)
        self._configs.append(config)
        described: dict[str, Any] = {**describe_config(config), "id": len(self._configs) - 1, "format": None}
        test_format = config.test_format
        if test_format is not None:
            is_stock = _shell_test_code(type(test_format)) == _STOCK_CODE and "execute" not in vars(test_format)
            if is_stock and not callable(config.parallelism_group):
                described["format"] = "bash" if test_format.execute_external else "lit"
                described["preamble"] = list(test_format.preamble_commands)
                described["substitutions"][:0] = lit.TestRunner.describe_substitutions(test_format.extra_substitutions)
            else:
                described["format"] = "python"
        return {"config": described, "run": self._lit_config.describe()}

    def list_tests(
        self, suite: int, source_root: str, exec_root: str, output_root: str, config: int, path: str, is_folder: bool
    ) -> dict[str, Any]:
        root, local = self._configs[suite], self._configs[config]
        owner = self._suites.setdefault(suite, TestSuite(root.name, source_root, output_root, root))
        owner.working_root = exec_root
        parts = tuple(filter(None, path.split("/")))
        method = "getTestsInDirectory" if is_folder else "getTestsForPath"
        if is_folder or (hasattr(local.test_format, method) and not local.standalone_tests):
            tests = getattr(local.test_format, method)(owner, parts, self._lit_config, local) or []
        else:
            tests = [Test(owner, parts, local)]
        return {"tests": [self._register(test) for test in tests], "run": self._lit_config.describe()}

    def _register(self, test: Test) -> dict[str, Any]:
        self._tests.append(test)
        group = test.config.parallelism_group
        return {
            "id": len(self._tests) - 1,
            "path": "/".join(test.path_in_suite),
            "cases": list(getattr(test, "cases", ())),
            "parallelism_group": group(test) if callable(group) else group,
        }

    def await_workers(self) -> None:
        self._awaits_workers = True

    def execute(
        self,
        id: int,
        variables: dict[str, str],
        selected_cases: list[str] | None,
        xfail: bool,
        xfail_not: bool,
        exclude_xfail: bool,
    ) -> dict[str, Any]:
        test = self._tests[id]
        os.environ.update(variables)
        test.config.environment.update(variables)
        test.xfails += ["*"] if xfail else []
        test.xfail_not, test.exclude_xfail = xfail_not, exclude_xfail
        test.selected_cases = selected_cases
        result = test.config.test_format.execute(test, self._lit_config)
        if isinstance(result, tuple):
            result = Result(*result)
        elif not isinstance(result, Result):
            result = Result(UNRESOLVED, f"the test format returned {result!r}, not a lit.Test.Result")
        return {"result": result.describe(), "expects_failure": test.isExpectedToFail()}

    def update(
        self,
        suite: int,
        source_root: str,
        output_root: str,
        config: int,
        path: str,
        results: list[tuple[list[str], str, str, int]],
        commands: list[str],
    ) -> str | None:
        """What the first of `test_updaters` that takes on one of the failed commands says."""
        from types import SimpleNamespace

        root = self._configs[suite]
        test = Test(TestSuite(root.name, source_root, output_root, root), tuple(path.split("/")), self._configs[config])
        for args, stdout, stderr, status in results:
            command = SimpleNamespace(args=args, redirects=[])
            result = SimpleNamespace(
                command=command, stdout=stdout, stderr=stderr, exitCode=status, timeoutReached=False, outputFiles=[]
            )
            for updater in self._lit_config.test_updaters:
                message = updater(result, test, commands)
                if message:
                    return str(message)
        return None

    def _answer(self, request: str, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            return {"reply": getattr(self, request)(**arguments)}
        except SystemExit as exit_request:
            return {"error": f"stopped, because Python code called exit({exit_request.code!r})"}
        except Exception:
            import traceback

            during = {"execute": "script execution", "update": "a test updater"}.get(request, "test discovery")
            return {"error": f"Exception during {during}:\n{traceback.format_exc()}"}
        finally:
            sys.stdout.flush()
            sys.stderr.flush()

    def _serve(self, fd: int) -> None:
        channel = _channel.current = _channel.Channel(fd)
        while not self._awaits_workers:
            message = channel.receive()
            if message is None:
                return
            channel.send(self._answer(message["request"], message["arguments"]))
        self._serve_workers(fd)

    def _serve_workers(self, fd: int) -> None:
        """Forks for each worker that sends its process id and a socket."""
        import array
        import contextlib
        import signal
        import socket

        with socket.socket(fileno=os.dup(fd)) as connection:
            while True:
                message, attached, _, _ = connection.recvmsg(4, socket.CMSG_SPACE(4))
                if not attached:
                    return
                worker_fd = array.array("i", attached[0][2])[0]
                if os.fork() == 0:
                    try:
                        connection.close()
                        os.close(fd)
                        os.set_inheritable(worker_fd, False)
                        # In the worker's group, this copy and its children end when the worker is killed.
                        os.setpgid(0, int.from_bytes(message, "little"))
                        # As for the worker: that group is in the background, and the terminal must not stop it.
                        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
                        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
                        self._awaits_workers = False
                        self._serve(worker_fd)
                    finally:
                        os._exit(0)
                os.close(worker_fd)
                with contextlib.suppress(ChildProcessError):
                    while os.waitpid(-1, os.WNOHANG)[0]:
                        pass


def serve(fd: int, builtin_params: dict[str, Any]) -> None:
    """Answers requests until the native program is done."""
    try:
        Host(builtin_params)._serve(fd)
    except (KeyboardInterrupt, ConnectionError):
        # The native program is ending, and says why.
        return


def serve_stdin() -> None:
    fd = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    serve(fd, {})
