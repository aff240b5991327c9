"""Times running .tflite models of one float input and output, with opt-tool and with LiteRT's default interpreter.

    python3 run_model.py target/release/opt-tool MODEL...

It needs the numpy and ai-edge-litert packages. Both sides get one thread, and then one for each core. LiteRT is timed
inside this process, and opt-tool as a whole process. A first run includes loading the model. For further runs opt-tool
gets a loop that calls the model, and the time of that loop with a single turn is taken off. Each time is the least of
its rounds.
"""

import importlib
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROUNDS = 5
# How long LiteRT's further runs take together.
SECONDS = 0.5
LOOP = """
func.func @repeat(%x: {input}, %turns: index) {{
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %turn = %zero to %turns step %one {{
    %y = func.call @main(%x) : ({input}) -> {output}
  }}
  return
}}
}}
"""

numpy = importlib.import_module("numpy")
litert = importlib.import_module("ai_edge_litert.interpreter")


def least(job: Callable[[], object]) -> float:
    def seconds() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return min(seconds() for _ in range(ROUNDS))


def write_loop(tool: str, model: Path, path: Path) -> None:
    # Nothing may call the signatures of a SavedModel, so the module stops being one.
    text = subprocess.check_output([tool, model], text=True).replace("tf_saved_model.", "tf.")
    signature = re.search(r"@main\(%\w+: (tensor<\w+>).*?\) -> \(?(tensor<\w+>)", text)
    if not signature:
        sys.exit(f"{model} must have one float input and output, of static shapes")
    path.write_text(text.rstrip().removesuffix("}") + LOOP.format(input=signature[1], output=signature[2]))


def compare(tool: str, model: Path, threads: int, folder: Path) -> None:
    def load_and_run() -> Any:
        interpreter = litert.Interpreter(model_path=str(model), num_threads=threads)
        interpreter.allocate_tensors()
        interpreter.set_tensor(interpreter.get_input_details()[0]["index"], numpy.load(folder / "x.npy"))
        interpreter.invoke()
        return interpreter

    def ours(*args: str | Path) -> None:
        environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
        subprocess.run([tool, *args, "--run"], cwd=folder, env=environment, check=True)

    def our_loop(turns: int) -> float:
        numpy.save(folder / "turns.npy", numpy.int64(turns))
        return least(lambda: ours("loop.mlir", "--entry=repeat", "--inputs=x.npy,turns.npy"))

    interpreter = load_and_run()
    turns = 1 + int(SECONDS / least(interpreter.invoke))
    expected = interpreter.get_tensor(interpreter.get_output_details()[0]["index"])
    further = least(lambda: [interpreter.invoke() for _ in range(turns)]) / turns
    # Its idle threads would spin beside ours.
    interpreter = None
    times = {
        "first run": (least(lambda: ours(model, "--inputs=x.npy", "--outputs=y.npy")), least(load_and_run)),
        "further runs": ((our_loop(turns + 1) - our_loop(1)) / turns, further),
    }
    error = abs(numpy.load(folder / "y.npy") - expected).max() / abs(expected).max()
    for what, (own, peer) in times.items():
        print(f"| {model} | {threads} | {what} | {own * 1e3:.2f} | {peer * 1e3:.2f} | {own / peer:.1f} | {error:.0e} |")


def main(tool: str, models: list[Path]) -> None:
    print("| Model | Threads | What | Ours, ms | LiteRT, ms | Ratio | Difference |\n|---|--:|---|--:|--:|--:|--:|")
    for model in models:
        with tempfile.TemporaryDirectory() as folder:
            shape = litert.Interpreter(model_path=str(model)).get_input_details()[0]["shape"]
            numpy.save(Path(folder, "x.npy"), numpy.random.default_rng(1).random(shape, numpy.float32))
            write_loop(tool, model, Path(folder, "loop.mlir"))
            for threads in sorted({1, len(os.sched_getaffinity(0))}):
                compare(tool, model, threads, Path(folder))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(os.path.abspath(sys.argv[1]), [Path(model).resolve() for model in sys.argv[2:]])
