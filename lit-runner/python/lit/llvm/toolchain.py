"""The part of `llvm_config` that sets up clang and lld."""

from __future__ import annotations

import os
import re

from lit.llvm.subst import ToolSubst

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from lit.LitConfig import LitConfig

# Variables that would change what clang does.
_CLANG_VARIABLES = """
    CINDEXTEST_PREAMBLE_FILE COMPILER_PATH CPATH CPLUS_INCLUDE_PATH C_INCLUDE_PATH INCLUDE LIBCLANG_BGPRIO_EDIT
    LIBCLANG_BGPRIO_INDEX LIBCLANG_CODE_COMPLETION_LOGGING LIBCLANG_LOGGING LIBCLANG_NOTHREADS LIBCLANG_OBJTRACKING
    LIBCLANG_RESOURCE_USAGE LIBCLANG_TIMING LIBRARY_PATH OBJCPLUS_INCLUDE_PATH OBJC_INCLUDE_PATH RC_DEBUG_OPTIONS
"""
# The years in `%std_cxx11-14`, and how `-std` spells them.
_STANDARDS = {"98": "98", "11": "11", "14": "14", "17": "17", "20": "20", "23": "2b"}
_STANDARD_RANGES = ("98-14", "98-", "11-14", "11-", "14-", "17-20", "17-", "20-", "23-")
_DRIVER_MODES = {"%clang_cpp": "cpp", "%clang_cl": "cl", "%clang_dxc": "dxc", "%clangxx": "g++"}
# What a test must not say, and what it should.
_DISCOURAGED = {
    "clang": "%clang",
    "clang++": "%clangxx",
    "clang-cc": "%clang_cc1",
    "clang-cl": "%clang_cl",
    "clang -cc1 -analyze": "%clang_analyze_cc1",
    "clang -cc1": "%clang_cc1",
    "%clang-cc1": "%clang_cc1",
    "%clang-cpp": "%clang_cpp",
    "%clang-cl": "%clang_cl",
}


class Toolchain:
    # `LLVMConfig` has these.
    config: Any
    lit_config: LitConfig
    add_tool_substitutions: Callable[..., bool]
    check_process_success: Callable[..., bool]
    clear_environment: Callable[..., None]
    get_process_output: Callable[..., tuple[str, str]]
    use_llvm_tool: Callable[..., str | None]
    with_environment: Callable[..., None]

    def normalize_triple(self, triple: str) -> str:
        return triple

    def make_itanium_abi_triple(self, triple: str) -> str:
        parts = self._split_triple(triple)
        return f"{parts[0]}-{parts[1]}-{parts[2]}-gnu" if parts[2].lower() == "windows" else triple

    def make_msabi_triple(self, triple: str) -> str:
        processor, vendor, system = (part.lower() for part in self._split_triple(triple))
        if system == "windows" and "msvc" in triple:
            return triple
        return f"{processor}-{vendor}-windows-msvc" if re.match("x86|amd64|i.86", processor) else "i686-pc-windows-msvc"

    def _split_triple(self, triple: str) -> list[str]:
        parts = triple.split("-")[:3]
        if len(parts) < 3:
            self.lit_config.fatal(f"'{triple}' is not a target triple")
        return parts

    def get_clang_builtin_include_dir(self, clang: str) -> str:
        folder = self.get_process_output([clang, "-print-file-name=include"])[0].strip()
        if not folder:
            self.lit_config.fatal(f"Couldn't find the include dir for Clang ('{clang}')")
        return folder

    def clang_has_bounds_safety(self, additional_flags: Sequence[str] | None = None) -> bool:
        flags = ["-fbounds-safety", "-fsyntax-only", "-x", "c", os.devnull, *(additional_flags or ())]
        return bool(self.config.clang) and self.check_process_success([self.config.clang, *flags])

    def get_clang_has_lsan(self, clang: str, triple: str) -> bool:
        return bool(clang) and bool(re.match(r".*-linux|x86_64.*-apple", triple))

    def _folders(self, *names: str) -> list[str]:
        return [getattr(self.config, name) for name in names if getattr(self.config, name, None)]

    def _use_build_of(self, project: str, additional_tool_dirs: Sequence[str]) -> list[str]:
        """Puts the project's programs and libraries on the search paths, and gives the folders of the programs."""
        suite = self.config.name.lower()
        tools = [*additional_tool_dirs, *self._folders(f"{suite}_tools_dir", f"{project}_tools_dir", "llvm_tools_dir")]
        libraries = self._folders(f"{suite}_libs_dir", f"{project}_libs_dir", "llvm_shlib_dir", "llvm_libs_dir")
        self.with_environment("PATH", tools, append_path=True)
        self.with_environment("LD_LIBRARY_PATH", libraries, append_path=True)
        return tools

    def _target_substitutions(self) -> Iterator[tuple[str, str]]:
        for name, setting in (("%llvmshlibdir", "llvm_shlib_dir"), ("%pluginext", "llvm_plugin_ext")):
            yield from ((name, value) for value in self._folders(setting))
        target, host = self.config.target_triple, self.config.host_triple
        yield "%itanium_abi_triple", self.make_itanium_abi_triple(target) if target else ""
        yield "%ms_abi_triple", self.make_msabi_triple(target) if target else ""
        yield "%target_itanium_abi_host_triple", f"--target={self.make_itanium_abi_triple(host)}" if host else ""
        # Group 0 tests the newest standard of each range, group 1 the one before, and so on.
        group, years = int(os.environ.get("LIT_CLANG_STD_GROUP", "0")), list(_STANDARDS)
        for span in _STANDARD_RANGES:
            first, last = span.split("-")
            choices = years[years.index(first) : years.index(last or years[-1]) + 1]
            yield f"%std_cxx{span}", f"-std=c++{_STANDARDS[choices[-1 - group % len(choices)]]}"

    def clang_setup(self, additional_tool_dirs: Sequence[str] = ()) -> list[str]:
        self.clear_environment(_CLANG_VARIABLES.split())
        self.config.substitutions.extend(self._target_substitutions())
        return self._use_build_of("clang", additional_tool_dirs)

    def use_clang(
        self,
        additional_tool_dirs: Sequence[str] = (),
        additional_flags: Sequence[str] = (),
        required: bool = True,
        use_installed: bool = False,
    ) -> None:
        folders = self.clang_setup(additional_tool_dirs)
        clang = self.use_llvm_tool("clang", "CLANG", required, search_paths=folders, use_installed=use_installed)
        self.config.clang = clang
        if clang:
            self.config.available_features.add("clang")
            headers = self.get_clang_builtin_include_dir(clang)
            commands = {
                "%clang": [clang],
                "%clang_analyze_cc1": ["%clang_cc1", "-analyze", "-setup-static-analyzer"],
                "%clang_cc1": [clang, "-cc1", "-internal-isystem", headers, "-nostdsysteminc"],
                **{name: [clang, f"--driver-mode={mode}"] for name, mode in _DRIVER_MODES.items()},
            }
            self.add_tool_substitutions(
                ToolSubst(name, command=command, extra_args=[*flags, *additional_flags])
                for name, (command, *flags) in commands.items()
            )
            self.config.substitutions.append(("%resource_dir", headers))
        for wrong, right in _DISCOURAGED.items():
            pattern = " {} ".format(wrong.replace("+", r"\+"))
            self.config.substitutions.append((pattern, f"\"*** Do not use '{wrong}' in tests, use '{right}'. ***\""))

    def use_lld(
        self, additional_tool_dirs: Sequence[str] = (), required: bool = True, use_installed: bool = False
    ) -> bool:
        """Whether all four linkers were found."""
        folders = self._use_build_of("lld", additional_tool_dirs)
        linkers = {
            name: self.use_llvm_tool(name, required=required, search_paths=folders, use_installed=use_installed)
            for name in ("ld.lld", "lld-link", "ld64.lld", "wasm-ld")
        }
        found = {name: path for name, path in linkers.items() if path}
        self.config.available_features.update(found)
        self.add_tool_substitutions(ToolSubst(name.replace(".", r"\."), command=path) for name, path in found.items())
        return len(found) == len(linkers)
