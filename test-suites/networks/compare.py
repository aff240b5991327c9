"""Converts networks with opt-tool in each mode, runs them in LiteRT, and compares them with TensorFlow's conversions.

  python compare.py OPT_TOOL NETWORK...        # needs ai-edge-litert; each NETWORK is a folder from make.py

Prints a row for each, and exits with 1 if any misses a bound. The error of a float model is its largest, as a share of
the largest output. That of a quantized one is the root mean square over all samples, against TensorFlow's float model.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

MODES = os.environ.get("MODES", "float dynamic fp16 int8 int16x8").split()
SOURCE = os.environ.get("SOURCE", "saved_model")
RUNS = int(os.environ.get("RUNS", "3"))
FLOAT_BOUND = 1e-4


def run(model: Path, samples: Any) -> Any:
    interpreter = Interpreter(str(model))
    interpreter.allocate_tensors()
    outputs = []
    for sample in samples:
        interpreter.set_tensor(interpreter.get_input_details()[0]["index"], sample)
        interpreter.invoke()
        outputs.append(interpreter.get_tensor(interpreter.get_output_details()[0]["index"]))
    return np.stack(outputs)


def operators(model: Path) -> int:
    root = schema.Model.GetRootAs(model.read_bytes())
    return sum(root.Subgraphs(index).OperatorsLength() for index in range(root.SubgraphsLength()))


def error(model: Path, folder: Path, mode: str) -> float:
    if mode == "float":
        wanted = np.load(folder / "output.npy")
        return float(np.abs(run(model, [np.load(folder / "input.npy")])[0] - wanted).max() / np.abs(wanted).max())
    samples = [*np.load(folder / "calibration.npy"), np.load(folder / "input.npy")]
    wanted = run(folder / "float.tflite", samples)
    return float(np.linalg.norm(run(model, samples) - wanted) / np.linalg.norm(wanted))


def convert(tool: str, folder: Path, mode: str, model: Path) -> float:
    """Gives the seconds."""
    command = [tool, str(folder / SOURCE), "-o", str(model)] + ([] if mode == "float" else [f"--quantize={mode}"])
    command += ["--calibration", str(folder / "calibration.npy")] if mode.startswith("int") else []
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr[:400])
    return time.perf_counter() - started


def compare(tool: str, folder: Path, mode: str, model: Path) -> tuple[str, list[str]]:
    """Gives the figures, ours before TensorFlow's, and the bounds that they miss."""
    seconds = statistics.median(convert(tool, folder, mode, model) for _ in range(RUNS))
    ours, theirs = (operators(model), model.stat().st_size, error(model, folder, mode)), folder / f"{mode}.tflite"
    row = f"{seconds:.3f} s"
    try:
        count, size, distance = operators(theirs), theirs.stat().st_size, error(theirs, folder, mode)
    except (OSError, RuntimeError, ValueError):
        row = f"{ours[0]} ops, {ours[1]} bytes, error {ours[2]:.1e}, {row}; TensorFlow has none that runs"
        return row, [] if mode != "float" or ours[2] <= FLOAT_BOUND else ["error"]
    speed = json.loads((folder / "seconds.json").read_text())[mode] / seconds
    bounds = {"ops": count, "bytes": 1.02 * size, "error": FLOAT_BOUND if mode == "float" else 1.2 * distance + 1e-6}
    row = f"{ours[0]}/{count} ops, {ours[1] / size:.3f} of the bytes, error {ours[2]:.1e}/{distance:.1e}, {row}"
    row += f", {speed:.0f}x"
    return row, [name for (name, bound), figure in zip(bounds.items(), ours, strict=True) if not figure <= bound]


def main(tool: str, folders: list[Path]) -> int:
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for folder in folders:
            for mode in MODES:
                try:
                    row, missed = compare(tool, folder, mode, Path(scratch) / "model.tflite")
                except (RuntimeError, ValueError) as problem:
                    row, missed = str(problem).strip(), ["all"]
                print(f"{folder.name} {mode}: {row}" + "".join(f" MISSES {name}" for name in missed), flush=True)
                failed |= bool(missed)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], [Path(name) for name in sys.argv[2:]]))
