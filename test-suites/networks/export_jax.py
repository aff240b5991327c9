"""Exports networks with random weights from JAX, and records what JAX makes of one input.

  python export_jax.py FOLDER [NAME...]        # needs JAX

FOLDER/NAME gets model.mlirbc, input.npy and output.npy. `MODES=float SOURCE=model.mlirbc python compare.py` then
converts it and runs it in LiteRT.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax, nn

RANDOM = np.random.default_rng(0)
LAYOUTS = ("NHWC", "HWIO", "NHWC")


def weights(*shape: int) -> Any:
    return (RANDOM.standard_normal(shape) / np.sqrt(np.prod(shape[:-1]))).astype("f")


def conv(x: Any, size: int, channels: int, stride: int = 1, groups: int = 1) -> Any:
    kernel = weights(size, size, x.shape[-1] // groups, channels)
    return lax.conv_general_dilated(
        x, kernel, (stride, stride), "SAME", dimension_numbers=LAYOUTS, feature_group_count=groups
    )


def cnn(x: Any) -> Any:
    x = nn.relu((conv(x, 3, 16, stride=2) - weights(16)) * lax.rsqrt(np.abs(weights(16)) + 0.1))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME")
    x = nn.silu(conv(nn.relu6(conv(x, 3, 16, groups=16)), 1, 32))
    x = lax.conv_transpose(x + conv(x, 3, 32), weights(3, 3, 32, 32), (2, 2), "SAME", dimension_numbers=LAYOUTS)
    x = lax.reduce_window(x, 0.0, lax.add, (1, 2, 2, 1), (1, 2, 2, 1), "VALID") / 4
    return nn.softmax(x.mean((1, 2)) @ weights(32, 10) + weights(10))


def normalized(x: Any) -> Any:
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-6) * weights(x.shape[-1])


def transformer(words: Any) -> Any:
    table = weights(100, 32)
    x = jnp.take(table, words, axis=0) + weights(12, 32)
    for is_approximate in (False, True):
        query, key, value = (jnp.einsum("btd,dhk->bthk", normalized(x), weights(32, 4, 8)) for _ in range(3))
        attended = nn.dot_product_attention(query, key, value, is_causal=True)
        x = x + jnp.einsum("bthk,hkd->btd", attended, weights(4, 8, 32))
        x = x + nn.gelu(normalized(x) @ weights(32, 64) + weights(64), is_approximate) @ weights(64, 32)
    return nn.log_softmax(x @ table.T)


def recurrent(x: Any) -> Any:
    matrix = weights(8, 8)
    return lax.scan(lambda state, step: (jnp.tanh(state @ matrix + step),) * 2, jnp.zeros(8), x)[1]


def sampler(logits: Any) -> Any:
    """Ranks in several ways, as a decoder does before it draws."""
    shares = jnp.cumsum(nn.softmax(-jnp.sort(-logits)), -1)
    by_two_keys = jnp.lexsort((logits, jnp.round(logits)))
    ranks = [shares, lax.top_k(logits, 5)[0], jnp.argsort(logits, 0), by_two_keys]
    return jnp.concatenate([part.astype("f") for part in ranks], -1)


NETWORKS: dict[str, tuple[Callable[[Any], Any], Any]] = {
    "cnn": (cnn, RANDOM.standard_normal((2, 32, 32, 3), "f")),
    "recurrent": (recurrent, RANDOM.standard_normal((5, 8), "f")),
    "sampler": (sampler, RANDOM.standard_normal((3, 50), "f")),
    "transformer": (transformer, RANDOM.integers(0, 100, (2, 12), "i")),
}


def write(folder: Path, name: str) -> None:
    network, example = NETWORKS[name]
    # Tracing draws the weights, so the output must come from the export itself.
    exported = jax.export.export(jax.jit(network))(example)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.mlirbc").write_bytes(exported.mlir_module_serialized)
    np.save(folder / "input.npy", example)
    np.save(folder / "output.npy", exported.call(example))


if __name__ == "__main__":
    for chosen in sys.argv[2:] or NETWORKS:
        write(Path(sys.argv[1]) / chosen, chosen)
