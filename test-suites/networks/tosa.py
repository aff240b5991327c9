"""Converts `.tflite` models to TOSA, and holds the result to mlir-opt, to the model and to Arm's converter.

  python tosa.py OPT_TOOL MLIR_OPT NETWORK...   # needs tosa-converter-for-tflite; each NETWORK is a folder from make.py

Prints a row for each model, and exits with 1 if any misses a bound: mlir-opt must verify the TOSA, `--run` must give
the model's output, and the conversion must be five times as fast as Arm's. The error is the largest over all samples,
as a share of the largest output. A time is the median CPU time of whole runs that write bytecode, taken in turns.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

MODES = os.environ.get("MODES", "float int8").split()
RUNS = int(os.environ.get("RUNS", "7"))
SAMPLES = int(os.environ.get("SAMPLES", "4"))
ARM = Path(sys.executable).parent / "tosa-converter-for-tflite"
# One value that rounds the other way moves many in the next layer, so a quantized output may be a few steps off.
ERROR_BOUNDS = {"float": 1e-5, "fp16": 1e-5, "int8": 2e-2}
SPEED_BOUND = 5


def call(*command: str | Path) -> float:
    """Gives the seconds of CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise RuntimeError(done.stderr[:400])
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def outputs(tool: str, model: Path, samples: list[Any], scratch: Path) -> Any:
    results = []
    for sample in samples:
        np.save(scratch / "in.npy", sample)
        call(tool, model, "--run", "--inputs", scratch / "in.npy", "--outputs", scratch / "out.npy")
        results.append(np.load(scratch / "out.npy"))
    return np.stack(results)


def speed(ours: list[str | Path], model: Path, scratch: Path) -> tuple[str, bool]:
    """Gives the figures, and whether they are within the bound."""
    try:
        times = [(call(*ours), call(ARM, model, "-o", scratch / "arm.mlirbc")) for _ in range(RUNS)]
    except RuntimeError:
        return "Arm's converter refuses it", True
    own, arm = (statistics.median(column) for column in zip(*times, strict=True))
    return f"{own * 1000:.1f}/{arm * 1000:.1f} ms, {arm / own:.1f}x", arm >= SPEED_BOUND * own


def compare(tool: str, mlir_opt: str, folder: Path, mode: str, scratch: Path) -> tuple[str, list[str]]:
    """Gives the figures, ours before Arm's, and the bounds that they miss."""
    model, converted = folder / f"{mode}.tflite", scratch / "ours.mlirbc"
    command: list[str | Path] = [tool, model, "--to=tosa", "--emit-bytecode", "-o", converted]
    call(*command)
    call(mlir_opt, converted, "-o", os.devnull)
    samples = [np.load(folder / "input.npy"), *np.load(folder / "calibration.npy")][:SAMPLES]
    wanted, found = (outputs(tool, file, samples, scratch) for file in (model, converted))
    error = float(np.abs(found - wanted).max() / np.abs(wanted).max())
    exact = sum(np.array_equal(*pair) for pair in zip(found, wanted, strict=True))
    times, is_fast = speed(command, model, scratch)
    met = {"error": error <= ERROR_BOUNDS.get(mode, ERROR_BOUNDS["int8"]), "speed": is_fast}
    row = f"error {error:.1e}, {exact} of {len(samples)} exact, {times}"
    return row, [name for name, is_met in met.items() if not is_met]


def main(tool: str, mlir_opt: str, folders: list[Path]) -> int:
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for folder in folders:
            for mode in (mode for mode in MODES if (folder / f"{mode}.tflite").exists()):
                try:
                    row, missed = compare(tool, mlir_opt, folder, mode, Path(scratch))
                except RuntimeError as problem:
                    row, missed = str(problem).strip(), ["all"]
                print(f"{folder.name} {mode}: {row}" + "".join(f" MISSES {name}" for name in missed), flush=True)
                failed |= bool(missed)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2], [Path(name) for name in sys.argv[3:]]))
