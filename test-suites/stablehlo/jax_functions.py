"""Functions whose exports `check_jax_exports.py` checks. Importing this sets up JAX with four devices."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import AxisType, NamedSharding, PartitionSpec

jax.config.update("jax_num_cpu_devices", 4)
MESH = jax.make_mesh((2, 2), ("data", "model"), axis_types=(AxisType.Auto, AxisType.Auto))

Array = Any


@dataclass
class Case:
    function: Callable[..., Any]
    # The shape of each float32 argument. A letter is a symbolic size.
    shapes: tuple[str, ...]


CASES: dict[str, Case] = {}


def case(*shapes: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        CASES[function.__name__] = Case(function, shapes)
        return function

    return register


def sharded(x: Array, *axes: Any) -> Array:
    return lax.with_sharding_constraint(x, NamedSharding(MESH, PartitionSpec(*axes)))


@case("2, 6, 16", "16, 48", "16, 32", "32, 16")
def transformer_block(x: Array, qkv: Array, up: Array, down: Array) -> Array:
    heads = (jax.nn.standardize(x) @ qkv).reshape(*x.shape[:2], 3, 4, 4)
    attended = jax.nn.dot_product_attention(heads[:, :, 0], heads[:, :, 1], heads[:, :, 2], is_causal=True)
    x = x + attended.reshape(x.shape)
    return x + jax.nn.gelu(jax.nn.standardize(x) @ up, approximate=False) @ down


@case("2, 6, 16", "16, 48", "16, 32", "32, 16")
def transformer_gradient(x: Array, *weights: Array) -> Array:
    return jax.grad(lambda weights: jnp.mean(transformer_block(x, *weights) ** 2))(weights)


@case("7, 3", "3, 3")
def recurrent_scan(steps: Array, weights: Array) -> Array:
    return lax.scan(lambda state, x: (jnp.tanh(state @ weights + x),) * 2, jnp.zeros(3), steps)


@case("7, 3", "3, 3")
def scan_gradient(steps: Array, weights: Array) -> Array:
    return jax.grad(lambda weights: jax.checkpoint(recurrent_scan)(steps, weights)[0].sum())(weights)


@case("5")
def branches(x: Array) -> Array:
    chosen = lax.switch(jnp.argmax(x) % 3, [jnp.sin, jnp.cos, jnp.exp], x)
    return lax.cond(x.sum() > 0, lambda: chosen * 2, lambda: chosen - 1)


@case("4")
def newton_loop(x: Array) -> Array:
    square = jnp.abs(x) + 1
    return lax.while_loop(lambda r: jnp.abs(r * r - square).max() > 1e-4, lambda r: (r + square / r) / 2, square)


@case("4, 9")
def sorting(x: Array) -> Array:
    return jnp.sort(x), jnp.argsort(x, axis=0), *lax.top_k(x, 3), jnp.median(x), jnp.searchsorted(jnp.sort(x[0]), x[1])


@case("12, 12")
def constant_mask(x: Array) -> Array:
    return jnp.where(np.tril(np.ones((12, 12), bool)), x, 0.0)


@case("10, 4", "3, 10")
def gather_and_scatter(table: Array, scores: Array) -> Array:
    best = jnp.argmax(scores, axis=1)
    rows = jnp.take_along_axis(scores, best[:, None], axis=1)
    return table[best], rows, table.at[best].add(1.0), jax.ops.segment_max(table, jnp.arange(10) % 3, 3)


@case("4, 12")
def fourier(x: Array) -> Array:
    return jnp.fft.irfft(jnp.fft.rfft(x) * 0.5j), jnp.fft.fft2(x)


@case("2, 8, 8, 3", "3, 3, 3, 4")
def convolution_gradient(image: Array, kernel: Array) -> Array:
    def loss(image: Array, kernel: Array) -> Array:
        y = lax.conv_general_dilated(image, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        return lax.reduce_window(jax.nn.relu(y), -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID").sum()

    return jax.value_and_grad(loss, (0, 1))(image, kernel)


@case("3, 8")
def cumulative(x: Array) -> Array:
    return jnp.cumsum(x, 1), lax.cummax(x, 0, reverse=True), lax.cumlogsumexp(x, 1), lax.associative_scan(jnp.add, x)


@case("12")
def special_functions(x: Array) -> Array:
    unit, positive = jnp.tanh(x), jnp.abs(x) + 0.5
    inverses = jnp.arcsin(unit), jnp.arccos(unit), jnp.arctanh(unit), jnp.arcsinh(x), jnp.arccosh(positive + 1)
    gammas = (
        lax.lgamma(positive),
        lax.digamma(positive),
        lax.igamma(positive, positive[::-1]),
        lax.zeta(positive + 1, positive),
    )
    return *inverses, *gammas, lax.erf_inv(unit), lax.erfc(x), lax.bessel_i1e(x), jnp.sinh(x), jnp.nextafter(x, 0)


@case("6")
def random_numbers(x: Array) -> Array:
    first, second = jax.random.split(jax.random.key(7))
    return (
        x + jax.random.normal(first, x.shape),
        jax.random.randint(second, (5,), 0, 100),
        jax.random.permutation(first, 6),
    )


@case("8")
def integers_and_bits(x: Array) -> Array:
    n = (x * 1000).astype(jnp.int32)
    return n // 7, n % -5, lax.population_count(n), lax.clz(n), (n << 3) ^ n, x.view(jnp.uint8), n.astype(jnp.int8)


@case("4, 4", "4, 2")
def linear_algebra(a: Array, b: Array) -> Array:
    positive = a @ a.T + 4 * jnp.eye(4)
    u, values, vh = jnp.linalg.svd(b, full_matrices=False)
    factors = jnp.linalg.cholesky(positive), *jnp.linalg.qr(b), *jax.scipy.linalg.lu(a), u * values @ vh, values
    return *factors, jnp.linalg.solve(positive, b), jnp.linalg.det(a), jnp.linalg.eigvalsh(positive)


@case("3")
def hessian(x: Array) -> Array:
    return jax.hessian(lambda x: jax.nn.logsumexp(x * jnp.roll(x, 1)))(x)


@case("4, 8", "8, 4")
def narrow_floats(x: Array, w: Array) -> Array:
    product = jnp.dot(x.astype(jnp.bfloat16), w.astype(jnp.bfloat16), preferred_element_type=jnp.float32)
    return product, x.astype(jnp.float8_e4m3fn).astype(jnp.float32), lax.reduce_precision(x, 5, 10)


@case("6, 4", "3, 4, 5")
def experts(x: Array, weights: Array) -> Array:
    return lax.ragged_dot(x, weights, jnp.array([1, 3, 2]))


@case("5")
def composite(x: Array) -> Array:
    return lax.composite(lambda x, scale: jax.nn.softplus(x) * scale, "example.softplus")(x, scale=2.0)


@case("4, 8", "8, 6")
def sharding_constraints(x: Array, w: Array) -> Array:
    return sharded(jnp.tanh(sharded(x, "data", None) @ sharded(w, None, "model")), ("data", "model"))


@case("4, 8", "8, 6")
def manual_shards(x: Array, w: Array) -> Array:
    specs = PartitionSpec("data", "model"), PartitionSpec("model", None)

    @functools.partial(jax.shard_map, mesh=MESH, in_specs=specs, out_specs=PartitionSpec("data", None))
    def product(x: Array, w: Array) -> Array:
        return lax.psum(x @ w, "model") + lax.axis_index("data")

    return product(x, w)


@case("b, t, 16", "16, 48", "16, 32", "32, 16")
def symbolic_transformer(*arguments: Array) -> Array:
    return transformer_block(*arguments)


@case("b, 4")
def symbolic_reshapes(x: Array) -> Array:
    joined = jnp.concatenate([x, x[::-1] * jnp.arange(x.shape[0])[:, None]])
    return joined.reshape(-1, 2), jnp.pad(x, ((1, x.shape[0]), (0, 0))), x[1:].mean(0), x[jnp.argsort(x[:, 0])]


@case("t, 3", "3, 3")
def symbolic_scan_gradient(*arguments: Array) -> Array:
    return scan_gradient(*arguments)


@case("b, t")
def symbolic_windows(x: Array) -> Array:
    return jnp.cumsum(x, 1), jnp.sinh(x), jax.random.uniform(jax.random.key(1), x.shape), *lax.top_k(x, x.shape[1])
