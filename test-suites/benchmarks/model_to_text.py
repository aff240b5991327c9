"""Times turning a .tflite model into text, with opt-tool and with TensorFlow's converter.

    python3 model_to_text.py target/release/opt-tool [MODEL]

It needs the tensorflow-cpu package. Without a model it makes one of 100 MB. TensorFlow is timed inside this process,
so without the start of Python and its imports; opt-tool is timed as a whole process, once with its text discarded and
once with this process reading it. TensorFlow 2.21 elides constants of more than 16 elements and 2.22 prints them all,
so opt-tool is told to do whichever it does.
"""

import importlib
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = 7
LAYERS = 100
WIDTH = 500
ELIDE = "--mlir-elide-elementsattrs-if-larger=16"


def make_model(tool: str, path: Path) -> None:
    """A chain of fully connected layers with random weights."""
    row, weights = f"tensor<1x{WIDTH}xf32>", f"tensor<{WIDTH}x{WIDTH}xf32>"
    options = 'fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"'
    lines = [f"func.func @main(%0: {row}) -> {row} {{", '%none = "tfl.no_value"() {value} : () -> none']
    for at in range(LAYERS):
        data = random.Random(at).randbytes(4 * WIDTH * WIDTH).hex()
        lines.append(f'%w{at} = arith.constant dense<"0x{data}"> : {weights}')
        lines.append(f'%{at + 1} = "tfl.fully_connected"(%{at}, %w{at}, %none) {{{options}}}')
        lines.append(f"  : ({row}, {weights}, none) -> {row}")
    lines.append(f"return %{LAYERS} : {row} }}")
    subprocess.run([tool, "-o", path], input="\n".join(lines), text=True, check=True)


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(jobs: dict[str, Callable[[], object]]) -> None:
    """Runs the jobs in turn, and prints their medians beside those of the first."""
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            wall, cpu = time.perf_counter(), cpu_time()
            job()
            samples[name].append((time.perf_counter() - wall, cpu_time() - cpu))
    medians = {name: [statistics.median(part) for part in zip(*times, strict=True)] for name, times in samples.items()}
    peer_wall, peer_cpu = next(iter(medians.values()))
    for name, (wall, cpu) in medians.items():
        print(f"{name:24} wall {wall * 1e3:5.0f} ms {peer_wall / wall:5.2f}x   ", end="")
        print(f"CPU {cpu * 1e3:5.0f} ms {peer_cpu / cpu:5.2f}x")


def main(tool: str, model: Path) -> None:
    converter = importlib.import_module("tensorflow.compiler.mlir.lite.python.wrap_converter")

    def theirs() -> str:
        return str(converter.wrapped_flat_buffer_file_to_mlir(str(model), True))

    expected = theirs().strip().encode()
    flags = [ELIDE] if b"__elided__" in expected else []

    def ours() -> bytes:
        return subprocess.check_output([tool, model, *flags])

    def ours_discarded() -> None:
        subprocess.run([tool, model, *flags], stdout=subprocess.DEVNULL, check=True)

    agreement = "the same text" if ours().strip() == expected else "different texts"
    print(f"{os.path.getsize(model) / 1e6:.0f} MB; they print {agreement}, {'without' if flags else 'with'} constants")
    measure({"TensorFlow": theirs, "opt-tool": ours_discarded, "opt-tool, into Python": ours})


if __name__ == "__main__":
    if len(sys.argv) == 3:
        main(sys.argv[1], Path(sys.argv[2]))
    elif len(sys.argv) == 2:
        with tempfile.TemporaryDirectory() as folder:
            made = Path(folder, "model.tflite")
            make_model(sys.argv[1], made)
            main(sys.argv[1], made)
    else:
        sys.exit(__doc__)
