"""The `tfl` ops whose results are recorded."""

from typing import Any

import numpy as np
from cases import BOXES, RANDOM, SCORES, Case, Mlir, Quantized, State, complexes, each, flags, ints, positive, real


def fused(name: str = "NONE") -> dict[str, Any]:
    return {"fused_activation_function": name}


def same(array: np.ndarray, elements: str = "f32") -> str:
    return f"tensor<{''.join(f'{size}x' for size in array.shape)}{elements}>"


X = real(2, 3)
PLAIN = [
    *each(
        "abs ceil cos elu exp floor gelu hard_swish log_softmax logistic neg round sign sin square tanh",
        X,
        results=same(X),
    ),
    *each("relu relu6 relu_0_to_1 relu_n1_to_1 zeros_like", X * 4, results=same(X)),
    *each("log rsqrt sqrt", positive(3)),
    *each("complex_abs imag real", complexes(2)),
    Case("gelu", X, approximate=True),
    Case("leaky_relu", X, alpha=1.5),
    Case("prelu", X, real(3)),
    Case("softmax", X, beta=0.5),
    Case("l2_normalization", X, **fused()),
    Case("local_response_normalization", real(1, 1, 1, 4), radius=1, bias=1.0, alpha=0.5, beta=0.75),
    Case("cast", X * 2, results="i32"),
    Case("bucketize", X, boundaries=[-1.0, 0.5], results="i32"),
    *each("add div mul sub", X, [1.5, -0.75, 0.5], **fused("RELU_N1_TO_1")),
    Case("add", ints(4), 3, results="i32", **fused("RELU6")),
    *each("floor_div floor_mod maximum minimum squared_difference", X, [1.5, -0.75, 0.5]),
    *each("bitwise_xor floor_div floor_mod", [[7], [-7]], [2, -3], results="i32"),
    *each("pow right_shift", [5, -5], [2, 3], results="i32"),
    Case("atan2", X, real(2, 3), results=same(X)),
    Case("add_n", X, real(2, 3), real(2, 3)),
    *each("equal greater greater_equal less less_equal not_equal", [1, 2, 3], 2, results="i1"),
    *each("logical_and logical_or", flags(2, 1), flags(3), results="i1"),
    Case("select", [True, False], real(2, 2), real(2, 2)),
    Case("select_v2", [True, False], real(2, 2), 1.0),
    *each("mean reduce_max reduce_min reduce_prod sum", real(2, 3, 2), [0, -1], keep_dims=False),
    *each("reduce_all reduce_any", flags(3, 2), 1, keep_dims=True, results="i1"),
    *each("arg_max arg_min", ints(3, 4) // 4, 1, results="i32"),
    Case("cumsum", X, 1, exclusive=True, reverse=True),
    Case("segment_sum", real(3, 2), [0, 0, 1]),
    *each("unsorted_segment_max unsorted_segment_prod", ints(3, 2), [2, -1, 2], 3, results="i32"),
    Case("rfft2d", real(2, 4), [2, 4], results="complex<f32>"),
    Case("shape", X, results="i32"),
    Case("fill", [2, 1], 1.5),
    Case("one_hot", [0, 2], 3, 2.0, 0.5, axis=0),
    Case("range", 5, -2, -3, results="i32"),
    *each("depth_to_space space_to_depth", real(1, 2, 2, 4), block_size=2),
    Case("space_to_batch_nd", real(1, 3, 2), [2], [[1, 0]]),
    Case("batch_to_space_nd", real(4, 2, 1), [2], [[0, 1]]),
    Case("broadcast_to", X, [2, 2, 3]),
    Case("reverse_sequence", X, [2, 3], seq_dim=1, batch_dim=0),
    Case("reverse_v2", X, [1]),
    Case("tile", X, [1, 2]),
    Case("concatenation", X, real(2, 1), axis=-1, **fused()),
    Case("dilate", X, [2, 1], 7.0),
    Case("mirror_pad", X, [[1, 0], [1, 2]], mode=Mlir("#tfl<mirror_pad_attr SYMMETRIC>")),
    Case("pack", X, real(2, 3), axis=1, values_count=2),
    Case("padv2", X, [[1, 0], [0, 1]], 7.0),
    Case("split_v", X, [1, -1], 1, num_splits=2, results="f32;f32"),
    Case("unpack", X, num=2, axis=0, results="f32;f32"),
    Case("dynamic_update_slice", X, real(1, 2), [1, 2]),
    Case("embedding_lookup", [1, 1, 0], X),
    Case("gather", real(2, 2, 3), [[2, 0], [1, 1]], axis=2, batch_dims=1),
    Case("gather_nd", X, [[1, 2], [0, 0]]),
    Case("matrix_diag", X),
    Case("matrix_set_diag", X, real(2)),
    Case("scatter_nd", [[1], [1]], real(2, 2), [3, 2]),
    Case("slice", X, [1, 1], [-1, 2]),
    Case("sparse_to_dense", [[0, 1], [1, 0]], [2, 2], real(2), 1.0),
    Case(
        "strided_slice",
        real(3, 4),
        [1, 1],
        [2, 2],
        [1, 1],
        offset=True,
        begin_mask=0,
        end_mask=0,
        ellipsis_mask=0,
        new_axis_mask=0,
        shrink_axis_mask=0,
    ),
    Case("topk_v2", ints(2, 5) // 3, 3, results="i32;i32"),
    Case("unique", [3, 1, 3, 2], results="i32;i32"),
    Case("where", flags(2, 3), results="i64"),
    Case("non_max_suppression_v4", BOXES, SCORES, 5, 0.25, 0.5, results="i32;i32"),
    Case("non_max_suppression_v5", BOXES, SCORES, 3, 1.0, 0.125, 0.5, results="i32;f32;i32"),
]


def lstm_weights(inputs: int, cells: int, outputs: int, full: bool) -> list[Any]:
    """A full cell has an input gate, peepholes and a projection. The other kind has none of them."""
    first = [real(cells, inputs) / 2 if full or gate else None for gate in range(4)]
    first += [real(cells, outputs) / 2 if full or gate else None for gate in range(4)]
    first += [real(cells) if full else None for _ in range(3)]
    first += [real(cells) if full or gate else None for gate in range(4)]
    return first + ([real(outputs, cells), real(outputs)] if full else [None, None])


def zeros(*shape: int) -> State:
    return State(np.zeros(shape, np.float32))


STRIDED = {"padding": "SAME", "stride_h": 2, "stride_w": 1}
DILATED = {"dilation_h_factor": 1, "dilation_w_factor": 2, **STRIDED}
VOLUME = {"stride_d": 2, "dilation_d_factor": 1, **DILATED, "dilation_w_factor": 1}
POOL = {"filter_height": 3, "filter_width": 2, **STRIDED}
DENSE = {"weights_format": "DEFAULT", "keep_num_dims": False}
CLIPPED = {"cell_clip": 0.75, "proj_clip": 1.5, **fused("TANH")}
NORMS = [real(2) for _ in range(4)]
LAYERS = [
    Case("conv_2d", real(1, 4, 3, 2), real(2, 3, 2, 2), real(2), **DILATED, **fused("RELU6")),
    Case("conv_2d", real(1, 2, 3, 4), real(2, 1, 2, 2), real(2), **DILATED, **fused()),
    Case(
        "depthwise_conv_2d", real(1, 4, 3, 2), real(1, 3, 2, 4), real(4), depth_multiplier=2, **DILATED, **fused("RELU")
    ),
    Case("transpose_conv", [1, 4, 2, 2], real(2, 3, 2, 1), real(1, 2, 2, 1), real(2), **STRIDED, **fused("RELU")),
    Case("conv_3d", real(1, 3, 2, 1, 2), real(2, 2, 1, 2, 1), real(1), **VOLUME, **fused()),
    Case("conv_3d_transpose", [1, 3, 2, 1, 2], real(2, 2, 1, 2, 2), real(1, 2, 1, 1, 2), real(2), **VOLUME, **fused()),
    Case("fully_connected", real(2, 1, 3), real(2, 3), real(2), **DENSE, **fused("RELU")),
    Case("fully_connected", real(2, 1, 3), real(2, 3), None, **{**DENSE, "keep_num_dims": True}, **fused()),
    Case("batch_matmul", real(2, 3, 2), real(2, 3), adj_x=True, adj_y=True),
    *each("average_pool_2d max_pool_2d", real(1, 4, 2, 2), **POOL, **fused("RELU")),
    *each(
        "resize_bilinear resize_nearest_neighbor",
        real(1, 2, 4, 1),
        [3, 3],
        align_corners=False,
        half_pixel_centers=True,
    ),
    *each("resize_bilinear resize_nearest_neighbor", real(1, 2, 4, 1), [3, 3], align_corners=True),
    Case(
        "unidirectional_sequence_lstm",
        real(2, 3, 2),
        *lstm_weights(2, 2, 1, True),
        zeros(2, 1),
        zeros(2, 2),
        *NORMS,
        time_major=False,
        **CLIPPED,
    ),
    Case(
        "unidirectional_sequence_lstm",
        real(3, 1, 2),
        *lstm_weights(2, 2, 2, False),
        zeros(1, 2),
        zeros(1, 2),
        *[None] * 4,
        time_major=True,
        **CLIPPED,
    ),
    Case(
        "bidirectional_sequence_lstm",
        real(3, 1, 2),
        *lstm_weights(2, 2, 2, True),
        *lstm_weights(2, 2, 2, True),
        *[zeros(1, 2) for _ in range(4)],
        *[None] * 9,
        time_major=True,
        merge_outputs=False,
        results="f32;f32",
        **CLIPPED,
    ),
    Case(
        "basic_lstm",
        real(1, 1),
        zeros(1, 2),
        real(8, 3),
        real(8),
        zeros(1, 2),
        checked=2,
        results="tensor<1x2xf32>;tensor<1x2xf32>;tensor<1x3xf32>;tensor<1x8xf32>",
        **fused("TANH"),
    ),
    Case(
        "unidirectional_sequence_rnn",
        real(1, 3, 2),
        real(2, 2),
        real(2, 2),
        real(2),
        zeros(1, 2),
        time_major=False,
        **fused("TANH"),
    ),
    Case("svdf", real(1, 2), real(4, 2), real(4, 3), real(2), zeros(1, 12), rank=2, **fused("RELU")),
]


def grid(scale: float, zero_point: int) -> str:
    return f"!quant.uniform<i8:f32, {scale}:{zero_point}>"


def activations(*shape: int, scale: float = 0.03125, zero_point: int = -5) -> Quantized:
    return Quantized(RANDOM.randint(-128, 128, shape).astype(np.int8), grid(scale, zero_point))


def weights(axis: int, *shape: int) -> tuple[Quantized, Quantized]:
    """With a scale for each of two channels, and their bias."""
    stored = RANDOM.randint(-127, 128, shape).astype(np.int8)
    return (
        Quantized(stored, f"!quant.uniform<i8<-127:127>:f32:{axis}, {{0.0078125, 0.01171875}}>"),
        Quantized(ints(2) * 500, "!quant.uniform<i32:f32:0, {0.000244140625, 0.0003662109375}>"),
    )


OUT, KEPT = grid(0.0713, 3), grid(0.03125, -5)
QUANTIZED = [
    Case("quantize", X * 6, qtype=Mlir(same(X, OUT)), results=same(X, OUT)),
    Case("dequantize", activations(4)),
    Case("conv_2d", activations(1, 4, 3, 2), *weights(0, 2, 3, 2, 2), results=OUT, **DILATED, **fused("RELU6")),
    Case(
        "depthwise_conv_2d",
        activations(1, 4, 3, 2),
        *weights(3, 1, 3, 2, 2),
        results=OUT,
        depth_multiplier=1,
        **DILATED,
        **fused(),
    ),
    Case("fully_connected", activations(3, 4), *weights(0, 2, 4), results=OUT, **DENSE, **fused()),
    *each("add mul sub", activations(2, 4), activations(4, scale=0.017, zero_point=9), results=OUT, **fused("RELU")),
    *each("average_pool_2d max_pool_2d", activations(1, 4, 2, 2), results=KEPT, **POOL, **fused()),
    Case("batch_matmul", activations(3, 4), activations(4, 3, scale=0.017), results=OUT),
    Case("squared_difference", activations(2, 4), activations(4, scale=0.017, zero_point=9), results=OUT),
    Case(
        "fully_connected", real(2, 4), weights(0, 2, 4)[0], real(2), asymmetric_quantize_inputs=True, **DENSE, **fused()
    ),
    Case("mean", activations(2, 5), [1], keep_dims=False, results=OUT),
    Case("pad", activations(2), [[1, 1]], results=KEPT),
    Case("logistic", activations(5), results=grid(1 / 256, -128)),
    Case("softmax", activations(1, 4), beta=1.0, results=grid(1 / 256, -128)),
    Case("hard_swish", activations(5), results=OUT),
]

THEMES = {"plain": PLAIN, "layers": LAYERS, "quantized": QUANTIZED}
