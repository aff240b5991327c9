"""Checks that opt-tool reads, prints, diffs, transforms and runs what JAX exports, with JAX's results.

Usage: python check_jax_exports.py OPT_TOOL [FUNCTION...], in a Python that has JAX.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax.extend.mlir import ir
from jax.interpreters import mlir
from jax_functions import CASES, Case

SYMBOLIC_SIZES = {"b": 3, "t": 5}
OPTIMIZE = ["--chlo-legalize-to-stablehlo", "--inline", "--stablehlo-target-independent-optimization", "--cse"]
MAKE_STATIC = ["--stablehlo-refine-shapes", "--stablehlo-canonicalize-dynamism", "--stablehlo-check-shape-assertions"]


class Check:
    """One function, in a folder of its own."""

    def __init__(self, tool: str, case: Case, folder: Path) -> None:
        self.tool, self.folder = tool, folder
        scope = jax.export.SymbolicScope()
        shapes = [jax.export.symbolic_shape(shape, scope=scope) for shape in case.shapes]
        self.exported = jax.export.export(jax.jit(case.function))(
            *[jax.ShapeDtypeStruct(s, np.float32) for s in shapes]
        )
        random = np.random.default_rng(0)
        sizes = [[SYMBOLIC_SIZES.get(str(size)) or int(size) for size in shape] for shape in shapes]
        self.inputs = [(random.normal(size=shape) / 2).astype(np.float32) for shape in sizes]
        self.expected = jax.tree.leaves(jax.jit(case.function)(*self.inputs))

    def opt(self, *arguments: Any) -> str:
        done = subprocess.run([self.tool, *arguments], cwd=self.folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0, f"{' '.join(arguments)}: {(done.stderr or done.stdout)[:500]}"
        return done.stdout

    def run(self, *arguments: str) -> None:
        inputs = [f"in{at}.npy" for at in range(len(self.inputs))]
        outputs = [f"out{at}.npy" for at in range(len(self.expected))]
        for name, value in zip(inputs, self.inputs, strict=True):
            np.save(self.folder / name, value)
        self.opt(*arguments, "--run", "--inputs", ",".join(inputs), "--outputs", ",".join(outputs))
        for at, (name, expected) in enumerate(zip(outputs, self.expected, strict=True)):
            actual, note = np.load(self.folder / name), f"result {at} of {' '.join(arguments)}"
            tolerance = 1e-4 if np.issubdtype(actual.dtype, np.inexact) else 0
            np.testing.assert_allclose(
                actual, np.asarray(expected), tolerance, tolerance / 10, err_msg=note, strict=True
            )

    def all(self) -> None:
        (self.folder / "export.mlir").write_text(self.exported.mlir_module())
        printed = self.opt("export.mlir")
        assert words(printed) == words(without_locations(self.exported.mlir_module())), "it prints otherwise than JAX"
        (self.folder / "printed.mlir").write_text(printed)
        self.opt("export.mlir", "--diff-with", "printed.mlir")
        self.run("export.mlir")
        (self.folder / "export.bc").write_bytes(self.exported.mlir_module_serialized)
        self.run("export.bc")
        self.run("export.mlir", *OPTIMIZE)
        if "?" in printed.split("@main", 1)[1].split("\n", 1)[0]:
            types = ",".join(f"tensor<{'x'.join(map(str, value.shape))}xf32>" for value in self.inputs)
            self.run("export.mlir", f"--stablehlo-refine-arguments=types={types}", *MAKE_STATIC)


def words(text: str) -> list[str]:
    """Without the digits of bools in hex, which MLIR 22 packs and JAX does not."""
    return re.sub(r'"0x\w+"(?=> : tensor<\w+xi1>)', "", text).split()


def without_locations(text: str) -> str:
    with mlir.make_ir_context():
        return str(ir.Module.parse(text))


def main(tool: str, *names: str) -> int:
    failures = 0
    for name in names or CASES:
        with tempfile.TemporaryDirectory() as folder:
            try:
                Check(str(Path(tool).absolute()), CASES[name], Path(folder)).all()
                print(f"PASS: {name}")
            except AssertionError as error:
                failures += 1
                print(f"FAIL: {name}: {error}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
