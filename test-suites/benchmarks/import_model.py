"""Times turning a GraphDef or a SavedModel into text, with opt-tool and with TensorFlow's importer.

    python3 import_model.py target/release/opt-tool MODEL...

It needs the tensorflow-cpu package. TensorFlow is timed inside this process, so without the start of Python and its
imports, and opt-tool as a whole process whose text is discarded. Both read the file and print every constant. The peak
memory is opt-tool's.
"""

import importlib
import subprocess
import sys
from pathlib import Path

from model_to_text import measure

# A child's peak includes that of the process that it was forked from, so a small Python starts opt-tool.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def compare(tool: str, model: Path) -> None:
    tf = importlib.import_module("tensorflow")
    importer = importlib.import_module("tensorflow.python.pywrap_mlir")
    # TensorFlow infers shapes as it imports a GraphDef.
    command = [tool, str(model)] + ([] if model.is_dir() else ["--tf-enable-shape-inference-on-import"])

    def theirs() -> object:
        if model.is_dir():
            return tf.mlir.experimental.convert_saved_model_v1(str(model), "", "serve", True, False, True, False)
        return importer.import_graphdef(tf.compat.v1.GraphDef.FromString(model.read_bytes()), "", False)

    def ours() -> None:
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)

    size = sum(file.stat().st_size for file in [model, *model.rglob("*")] if file.is_file())
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command])) * 1024
    print(f"{model}: {size / 1e6:.1f} MB, read in {peak / 1e6:.0f} MB")
    measure({"TensorFlow": theirs, "opt-tool": ours})


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for name in sys.argv[2:]:
        compare(sys.argv[1], Path(name))
