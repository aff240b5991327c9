"""Converts networks to StableHLO and to XLA's text, compiles both with JAX, and compares the outputs with those stored.

  python through_xla.py OPT_TOOL NETWORK...        # needs JAX; each NETWORK is a folder from make.py or export_jax.py

Prints a row for each, with the largest error as a share of the largest output, and exits with 1 if any is over 1e-4.
"""

import subprocess
import sys
from pathlib import Path

import jax
import numpy as np
from jax.extend import backend
from jax.extend.mlir import ir
from jax.interpreters import mlir
from jaxlib import _hlo, _jax, xla_client

BOUND = 1e-4


def convert(tool: str, source: Path, target: str) -> str:
    done = subprocess.run([tool, str(source), f"--to={target}"], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr[:400])
    if target == "stablehlo":
        return done.stdout.replace("@serving_default(", "@main(")
    parsed = _hlo.hlo_module_from_text(done.stdout)
    return _jax.mlir.hlo_to_stablehlo(parsed.as_serialized_hlo_module_proto())


def error(program: str, folder: Path) -> float:
    client = backend.get_backend()
    with mlir.make_ir_context():
        devices = xla_client.DeviceList(tuple(client.devices()[:1]))
        executable = client.compile_and_load(ir.Module.parse(program), devices, xla_client.CompileOptions())
    output = np.asarray(executable.execute([jax.device_put(np.load(folder / "input.npy"))])[0])
    wanted = np.load(folder / "output.npy")
    return float(np.abs(output - wanted).max() / np.abs(wanted).max())


def main(tool: str, folders: list[Path]) -> int:
    failed = False
    for folder in folders:
        source = folder / "saved_model" if (folder / "saved_model").exists() else folder / "model.mlirbc"
        for target in ("stablehlo", "hlo"):
            try:
                distance = error(convert(tool, source, target), folder)
                row, is_right = f"error {distance:.1e}", distance <= BOUND
            except RuntimeError as problem:
                row, is_right = str(problem).strip()[:400], False
            print(f"{folder.name} {target}: {row}" + ("" if is_right else " MISSES"), flush=True)
            failed |= not is_right
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], [Path(name) for name in sys.argv[2:]]))
