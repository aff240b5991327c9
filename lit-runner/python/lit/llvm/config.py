"""`llvm_config`: features of the host, the environment, and substitutions for LLVM's tools."""

from __future__ import annotations

import errno
import os
import re
import sys

import lit.util
from lit.llvm.subst import FindTool, ToolSubst
from lit.llvm.toolchain import Toolchain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence
    from typing import Any

    from lit.LitConfig import LitConfig

_SYSTEMS = {"Darwin": "darwin", "Linux": "linux", "FreeBSD": "freebsd", "NetBSD": "netbsd", "SunOS": "solaris"}
_SANITIZERS = {"Address": "asan", "HWAddress": "hwasan", "Memory": "msan", "MemoryWithOrigins": "msan"}
_SANITIZERS.update(Undefined="ubsan", Thread="tsan")
_TARGET_FEATURES = {
    "x86_64.*-apple": "x86_64-apple",
    "x86_64.*-linux": "x86_64-linux",
    "i.86": "target-x86",
    "x86_64": "target-x86_64",
    "aarch64|arm64": "target-aarch64",
    "arm(?!64)": "target-arm",
    "ppc64le.*-linux": "target=powerpc64le-linux",
    "riscv64-.*-elf": "target-riscv64",
    "riscv32-.*-elf.": "target-riscv32",
    "loongarch64": "target-loongarch64",
}
_ERROR_NAMES = ("ENOENT", "EISDIR", "EINVAL", "EACCES")


def user_is_root() -> bool:
    return os.getuid() == 0


class LLVMConfig(Toolchain):
    def __init__(self, lit_config: LitConfig, config: Any) -> None:
        self.lit_config = lit_config
        self.config = config
        self.use_lit_shell = lit.util.pythonize_bool(os.environ.get("LIT_USE_INTERNAL_SHELL"))
        config.available_features.update(self._features())
        self.with_system_environment(
            [f"{tool}SAN_{name}" for tool in ("A", "HWA", "M", "T", "UB") for name in ("SYMBOLIZER_PATH", "OPTIONS")]
        )

    def _features(self) -> Iterator[str]:
        def setting(name: str) -> Any:
            return getattr(self.config, name, None)

        yield "symlinks"
        if os.uname().sysname in _SYSTEMS:
            yield f"system-{_SYSTEMS[os.uname().sysname]}"
        if not user_is_root():
            yield "non-root-user"
        host, target = setting("host_triple"), setting("target_triple")
        yield from (f"host={host}", f"target={target}")
        if host and host == target:
            yield "native"
        yield from (feature for pattern, feature in _TARGET_FEATURES.items() if re.match(pattern, target or ""))
        sanitizers = (setting("llvm_use_sanitizer") or "").split(";")
        yield from (_SANITIZERS[name] for name in sanitizers if name in _SANITIZERS)
        switches = {"have_zlib": "zlib", "have_zstd": "zstd", "reverse_iteration": "reverse_iteration"}
        yield from (feature for name, feature in switches.items() if setting(name))
        if lit.util.pythonize_bool(self.lit_config.params.get("run_long_tests")):
            yield "long_tests"

    def verifies_machine_code(self) -> bool:
        return os.environ.get("LLVM_ENABLE_MACHINE_VERIFIER") == "1"

    def with_environment(self, variable: str, value: str | Sequence[str], append_path: bool = False) -> None:
        """Sets a variable. With `append_path` the value's folders move to the front of its list, despite the name."""
        if append_path:
            added = [value] if isinstance(value, (str, os.PathLike)) else value
            present = self.config.environment.get(variable)
            folders = [*added, *(present.split(os.pathsep) if present else ())]
            value = os.pathsep.join(dict.fromkeys(map(os.path.normpath, folders)))
        self.config.environment[variable] = value

    def with_system_environment(self, variables: str | Iterable[str], append_path: bool = False) -> None:
        for name in [variables] if isinstance(variables, str) else variables:
            if os.environ.get(name):
                self.with_environment(name, os.environ[name], append_path)

    def clear_environment(self, variables: Iterable[str]) -> None:
        for name in variables:
            self.config.environment.pop(name, None)

    def _run(self, command: Sequence[str]) -> tuple[str, str, int]:
        try:
            return lit.util.executeCommand(command, env=self.config.environment)
        except OSError as error:
            self.lit_config.fatal(f"Could not run process {command}: {error.strerror}")

    def get_process_output(self, command: Sequence[str]) -> tuple[str, str]:
        return self._run(command)[:2]

    def check_process_success(self, command: Sequence[str]) -> bool:
        return self._run(command)[2] == 0

    def feature_config(self, features: Sequence[tuple[str, Any]]) -> None:
        """Asks llvm-config each flag. A function turns its line into features; a dict maps patterns to features."""
        command = [os.path.join(self.config.llvm_tools_dir, "llvm-config"), *(flag for flag, _ in features)]
        for line, (_, reader) in zip(self.get_process_output(command)[0].split("\n"), features):
            patterns: Mapping[str, str] = {} if callable(reader) else reader
            found = [feature for pattern, feature in patterns.items() if re.search(pattern, line)]
            self.config.available_features.update(reader(line) if callable(reader) else found)

    def add_tool_substitutions(
        self, tools: Iterable[str | ToolSubst], search_dirs: str | Sequence[str] | None = None
    ) -> bool:
        folders = search_dirs or [self.config.llvm_tools_dir]
        path = folders if isinstance(folders, str) else os.pathsep.join(map(str, folders))
        resolved = [(tool if isinstance(tool, ToolSubst) else ToolSubst(tool)).resolve(self, path) for tool in tools]
        found = list(filter(None, resolved))
        if not all(command for _, _, command in found):
            return False
        self.config.substitutions.extend((key, pipe + command) for key, pipe, command in found)
        return True

    def add_err_msg_substitutions(self) -> None:
        given = getattr(self.config, "errc_messages", "")
        messages = given.split(";") if given else [os.strerror(getattr(errno, name)) for name in _ERROR_NAMES]
        self.config.substitutions.extend((f"%errc_{name}", f"'{text}'") for name, text in zip(_ERROR_NAMES, messages))

    def use_default_substitutions(self) -> None:
        self.config.substitutions.append(("%python", f'"{sys.executable}"'))
        # Where the tools folder lacks one of these, the name stays as it is, and lit's own stands in.
        tools = [ToolSubst("FileCheck", unresolved="ignore")]
        for name in ("count", "not"):
            tools.append(ToolSubst(rf"\| \b{name}\b", command=FindTool(name), verbatim=True, unresolved="ignore"))
        self.add_tool_substitutions(tools, [self.config.llvm_tools_dir])
        self.add_err_msg_substitutions()

    def use_llvm_tool(
        self,
        name: str,
        search_env: str | None = None,
        required: bool = False,
        quiet: bool = False,
        search_paths: Sequence[str] | None = None,
        use_installed: bool = False,
    ) -> str | None:
        """The path of a tool: from the variable `search_env`, from the build, or with `use_installed` from PATH."""
        folders = [self.config.llvm_tools_dir] if search_paths is None else search_paths
        tool: str | None = self.config.environment.get(search_env) or lit.util.which(name, os.pathsep.join(folders))
        if not tool and use_installed:
            tool = lit.util.which(name, self.config.environment["PATH"])
        if not tool and required:
            advice = f", try setting {search_env} in your environment" if search_env else ""
            self.lit_config.fatal(f"couldn't find '{name}' program{advice}")
        if tool and not quiet:
            self.lit_config.note(f"using {name}: {os.path.normpath(tool)}")
        return tool and os.path.normpath(tool)
