"""Records what TensorFlow and LiteRT compute as the tests in the folder above.

    python record.py OPT_TOOL

It needs `tensorflow` and `ai-edge-litert`. OPT_TOOL only writes the one-op models that LiteRT runs.
"""

import inspect
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
import tf_cases
import tfl_cases
from ai_edge_litert.interpreter import Interpreter
from cases import Case, Mlir, Quantized, State

ELEMENTS = {"bool": "i1", "complex64": "complex<f32>", "complex128": "complex<f64>"}
HEADER = """// Written by Inputs/record.py. The expected values are {source}'s.
// RUN: opt-tool --interpret --split-input-file %s
"""
# Folding leaves no op with operands, and gives the same values.
FOLDS = """// RUN: opt-tool --canonicalize --split-input-file %s | FileCheck %s
// RUN: opt-tool --canonicalize --interpret --split-input-file %s
// CHECK-NOT: "tf.{{.*}}"(%
"""


def element(dtype: Any) -> str:
    name = np.dtype(dtype).name
    return ELEMENTS.get(name) or name.replace("float", "f").replace("uint", "ui").replace("int", "i")


def tensor_type(shape: Sequence[int], elements: str) -> str:
    return f"tensor<{''.join(f'{size}x' for size in shape)}{elements}>"


def literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, complex):
        return f"({literal(value.real)}, {literal(value.imag)})"
    if isinstance(value, float) and not np.isfinite(value):
        return f"0x{np.float32(value).view(np.uint32):08X}"
    if isinstance(value, float):
        return np.format_float_positional(np.float32(value), precision=6, trim="0")
    return str(value).lower()


def dense(array: np.ndarray) -> str:
    return f"dense<{literal(array.tolist()) if array.size else ''}> : {tensor_type(array.shape, element(array.dtype))}"


def attribute(value: Any, integer: str) -> str:
    if isinstance(value, Mlir):
        return value.text
    if isinstance(value, str):
        return f'"{value}"'
    if isinstance(value, list):
        return f"[{', '.join(attribute(item, '') for item in value)}]"
    return literal(value) + (" : f32" if isinstance(value, float) else "" if isinstance(value, bool) else integer)


class Body:
    """The lines of a function."""

    def __init__(self) -> None:
        self.lines: list[str] = []

    def op(self, name: str, operands: list[tuple[str, str]], attrs: str, results: list[str]) -> list[tuple[str, str]]:
        values = [f"%v{len(self.lines)}" + (f"_{at}" if at else "") for at in range(len(results))]
        head = f"{', '.join(values)} = " if values else ""
        names, types = (", ".join(operand[side] for operand in operands) for side in (0, 1))
        self.lines.append(
            f'{head}"{name}"({names}){f" {{{attrs}}}" if attrs else ""} : ({types}) -> ({", ".join(results)})'
        )
        return list(zip(values, results, strict=True))

    def constant(self, array: np.ndarray) -> tuple[str, str]:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = arith.constant {dense(array)}")
        return name, tensor_type(array.shape, element(array.dtype))

    def expect(self, value: str, array: np.ndarray) -> None:
        self.lines.append(
            f"check.expect_{'almost_' if array.dtype.kind in 'fc' else ''}eq_const {value}, {dense(array)}"
        )

    def function(self, signature: str, returned: str = "") -> str:
        return "".join(
            [f"func.func @{signature} {{\n", *(f"  {line}\n" for line in self.lines), f"  return{returned}\n}}\n"]
        )


def tensorflow_body(case: Case) -> Body:
    body, operands, variables, inputs = Body(), [], [], {}
    function = getattr(tf.raw_ops, case.op)
    for argument, given in zip(inspect.signature(function).parameters, case.operands, strict=False):
        if isinstance(given, State):
            variable, value = tf.Variable(given.value), body.constant(given.value)
            name = f'container = "", shared_name = "{argument}"'
            operands += body.op("tf.VarHandleOp", [], name, [f"tensor<!tf_type.resource<{value[1]}>>"])
            body.op("tf.AssignVariableOp", [operands[-1], value], "", [])
            variables.append((variable, operands[-1], value[1]))
            inputs[argument] = variable.handle
        else:
            operands += [body.constant(array) for array in (given if isinstance(given, list) else [given])]
            inputs[argument] = tf.nest.map_structure(tf.constant, given)
    outputs = function(**inputs, **case.attrs)
    arrays = [output.numpy() for output in tf.nest.flatten(outputs) if output is not None]
    # The dialect derives types and counts from the operands and results.
    stated = {name: value for name, value in case.attrs.items() if not isinstance(value, tf.DType)}
    attrs = ", ".join(f"{name} = {attribute(value, '')}" for name, value in stated.items())
    results = body.op(f"tf.{case.op}", operands, attrs, [tensor_type(it.shape, element(it.dtype)) for it in arrays])
    for (value, _), array in list(zip(results, arrays, strict=True))[: case.checked]:
        body.expect(value, np.asarray(array))
    for variable, handle, held in variables:
        body.expect(body.op("tf.ReadVariableOp", [handle], "", [held])[0][0], variable.numpy())
    return body


def lite_operand(body: Body, given: Any) -> tuple[str, str]:
    if given is None:
        return body.op("tfl.no_value", [], "value", ["none"])[0]
    if isinstance(given, State):
        ty = tensor_type(given.value.shape, "f32")
        return body.op("tfl.pseudo_const", [], f"tfl.is_variable, value = {dense(given.value)}", [ty])[0]
    if isinstance(given, Quantized):
        ty = tensor_type(given.stored.shape, given.type)
        return body.op("tfl.pseudo_qconst", [], f"qtype = {ty}, value = {dense(given.stored)}", [ty])[0]
    return body.constant(given)


def lite_body(case: Case) -> Body:
    """The first operand is the model's input, so that the runtime takes the kernels that it takes in a network."""
    model, body = Body(), Body()
    attrs = ", ".join(f"{name} = {attribute(value, ' : i32')}" for name, value in case.attrs.items())
    operands = [lite_operand(body, given) for given in case.operands]
    fed = 2 if case.op.endswith(("transpose_conv", "3d_transpose")) else 0
    others = [("%x", operands[fed][1]) if at == fed else lite_operand(model, it) for at, it in enumerate(case.operands)]
    values, types = zip(*model.op(f"tfl.{case.op}", others, attrs, case.results), strict=True)
    text = model.function(
        f"main(%x: {operands[fed][1]}) -> ({', '.join(types)})", f" {', '.join(values)} : {', '.join(types)}"
    )
    written = subprocess.run(
        [sys.argv[1], "-", "--mlir-to-tflite-flatbuffer"], input=text.encode(), stdout=subprocess.PIPE, check=True
    )
    runtime = Interpreter(model_content=written.stdout)
    runtime.allocate_tensors()
    runtime.set_tensor(
        runtime.get_input_details()[0]["index"], getattr(case.operands[fed], "stored", case.operands[fed])
    )
    runtime.invoke()
    arrays = [runtime.get_tensor(output["index"]) for output in runtime.get_output_details()]
    types = tuple(ty.replace("*x", tensor_type(it.shape, "")[7:-1]) for ty, it in zip(types, arrays, strict=True))
    for result, array in list(zip(body.op(f"tfl.{case.op}", operands, attrs, list(types)), arrays, strict=True))[
        : case.checked
    ]:
        if "quant" in result[1]:
            result = body.op("quant.scast", [result], "", [tensor_type(array.shape, element(array.dtype))])[0]
        body.expect(result[0], array)
    return body


def write(name: str, header: str, cases: list[Case], body_of: Callable[[Case], Body]) -> None:
    seen: Counter[str] = Counter()
    chunks = [header]
    for case in cases:
        seen[case.op] += 1
        chunks.append(body_of(case).function(f"{case.op}_{seen[case.op]}()"))
    (Path(__file__).parent.parent / f"{name}.mlir").write_text(chunks[0] + "\n" + "\n// -----\n\n".join(chunks[1:]))


if __name__ == "__main__":
    for theme, cases in tf_cases.THEMES.items():
        write(
            f"tf-{theme}",
            HEADER.format(source="TensorFlow") + ("" if theme == "state" else FOLDS),
            cases,
            tensorflow_body,
        )
    for theme, cases in tfl_cases.THEMES.items():
        write(f"tfl-{theme}", HEADER.format(source="LiteRT"), cases, lite_body)
