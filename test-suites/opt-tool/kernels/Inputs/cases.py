"""What a case is made of. Operands are small multiples of 1/8, so that they print exactly."""

from dataclasses import dataclass
from typing import Any

import numpy as np

RANDOM = np.random.RandomState(1)


@dataclass
class Mlir:
    """An attribute as it is spelled."""

    text: str


@dataclass
class State:
    """A variable that the op reads or changes."""

    value: np.ndarray


@dataclass
class Quantized:
    stored: np.ndarray
    type: str


def operand(given: Any) -> Any:
    """Plain numbers and lists of them are `f32` or `i32`. A tuple is a variadic operand."""
    if isinstance(given, tuple):
        return [operand(part) for part in given]
    if not isinstance(given, (int, float, list)):
        return given
    array = np.array(given)
    return array.astype({"f": np.float32, "i": np.int32, "b": bool}[array.dtype.kind])


class Case:
    """One op. Only its first `checked` results are compared. `results` has the types that a `tfl` op is given."""

    def __init__(self, op: str, *operands: Any, checked: int | None = None, results: str = "f32", **attrs: Any) -> None:
        self.op, self.operands, self.checked, self.attrs = op, [operand(it) for it in operands], checked, attrs
        self.results = [ty if ty.startswith("tensor") else f"tensor<*x{ty}>" for ty in results.split(";")]


def each(names: str, *operands: Any, **attrs: Any) -> list[Case]:
    return [Case(name, *operands, **attrs) for name in names.split()]


def real(*shape: int) -> np.ndarray:
    return np.asarray(RANDOM.randint(-16, 17, shape) / 8, np.float32)


def positive(*shape: int) -> np.ndarray:
    return np.asarray(RANDOM.randint(1, 17, shape) / 8, np.float32)


def fraction(*shape: int) -> np.ndarray:
    return np.asarray(RANDOM.randint(1, 8, shape) / 8, np.float32)


def distinct(*shape: int) -> np.ndarray:
    return (RANDOM.permutation(int(np.prod(shape))).reshape(shape) / 8).astype(np.float32)


def ints(*shape: int) -> np.ndarray:
    return RANDOM.randint(-9, 10, shape).astype(np.int32)


def flags(*shape: int) -> np.ndarray:
    return RANDOM.randint(0, 2, shape).astype(bool)


def complexes(*shape: int) -> np.ndarray:
    return (real(*shape) + 1j * real(*shape)).astype(np.complex64)


BOXES = [[0.0, 0, 1, 1], [0, 0.125, 1, 1.125], [0, 0.5, 1, 1.5], [1, 11, 0, 10], [0, 100, 1, 101]]
SCORES = [0.875, 0.75, 0.625, 1.0, 0.25]
