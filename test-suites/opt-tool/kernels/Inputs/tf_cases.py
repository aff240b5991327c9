"""The `tf` ops whose results are recorded. Operands are in the order of TensorFlow's definitions."""

from typing import Any

import numpy as np
import tensorflow as tf
from cases import BOXES, SCORES, Case, State, complexes, distinct, each, flags, fraction, ints, positive, real

EDGES = [0.0, -1.5, 2.5, np.inf, -np.inf, np.nan]
MATH = [
    *each("Abs Asinh Atan BesselI0e BesselI1e Ceil Cos Cosh Elu Erf Erfc Exp Expm1 Floor Neg Rint Round", real(5)),
    *each("Selu Sigmoid Sign Sin Sinh Softplus Softsign Square Tanh", real(5)),
    *each("Digamma Inv Lgamma Log Log1p Reciprocal Rsqrt Sqrt", positive(4)),
    *each("Acos Asin Atanh Erfinv Ndtri Tan", fraction(4)),
    Case("Acosh", positive(4) + 1),
    *each("IsFinite IsInf IsNan Relu Relu6 Round Sigmoid Softplus Tanh", EDGES),
    *each("Abs Invert Neg PopulationCount Sign", ints(4)),
    *each("Angle ComplexAbs Conj Cos Exp Imag Log Real Rsqrt Sigmoid Sign Sqrt Tanh", complexes(3)),
    *each("Add AddV2 Atan2 FloorDiv FloorMod Maximum Minimum Mod Mul RealDiv Sub", real(2, 1), [1.5, -0.75]),
    *each("Complex NextAfter SquaredDifference TruncateDiv Greater LessEqual Equal", real(2, 1), [1.5, -0.75]),
    *each("Div FloorDiv FloorMod TruncateDiv TruncateMod BitwiseAnd BitwiseOr BitwiseXor", [[7], [-7]], [2, -3]),
    *each("LeftShift RightShift Pow", [[5], [-5]], [0, 3]),
    *each("Maximum Minimum Less GreaterEqual NotEqual", EDGES, 1.0),
    *each("DivNoNan MulNoNan Xdivy Xlogy Xlog1py", [[0.0], [2.0]], [0.0, 1.5]),
    *each("Igamma Igammac Pow", positive(4), positive(4) * 2),
    Case("Betainc", positive(5) * 2, positive(5), fraction(5)),
    *each("BesselI0 BesselI1", real(3)),
    Case("Zeta", positive(4) + 1, positive(4) + 1),
    Case("Polygamma", [0.0, 1, 2, 3], positive(4) + 1),
    *each("Div Mul Pow SquaredDifference", complexes(3), complexes(3)),
    *each("LogicalAnd LogicalOr", flags(2, 1), flags(3)),
    *each("EluGrad InvGrad LeakyReluGrad ReciprocalGrad ReluGrad RsqrtGrad SeluGrad SigmoidGrad", real(5), real(5)),
    *each("SoftplusGrad SoftsignGrad TanhGrad", real(5), real(5)),
    Case("SqrtGrad", positive(3), real(3)),
    Case("Relu6Grad", real(3), [-1.0, 3, 7]),
    Case("LeakyRelu", real(5), alpha=1.5),
    Case("AddN", (real(3), real(3), real(3))),
    Case("ApproximateEqual", real(5), real(5), tolerance=1.0),
    Case("Cast", real(5) * 2, DstT=tf.int32),
    Case("Cast", ints(4), DstT=tf.bool),
    Case("Cast", ints(4), DstT=tf.uint8),
    Case("ClipByValue", real(5), -1.0, 0.5),
    Case("Equal", ints(2), ints(3), incompatible_shape_error=False),
    Case("Select", [True, False], real(2, 2), real(2, 2)),
    Case("SelectV2", [True, False], real(2, 2), 1.0),
    *each("EuclideanNorm Max Mean Min Prod Sum", real(2, 3, 2), [0, -1], keep_dims=True),
    Case("Mean", ints(3, 3), 1),
    Case("Max", real(0, 2), 0),
    *each("All Any", flags(3, 2), 1),
    *each("ArgMax ArgMin", ints(3, 4) // 4, -1),
    *each("Cumprod Cumsum", real(2, 3), 1, exclusive=True, reverse=True),
    Case("CumulativeLogsumexp", real(3, 2), 0),
    Case("L2Loss", real(2, 3)),
]

SPD = [[4.0, 2, -2], [2, 10, 2], [-2, 2, 6]]
SQUARES = real(2, 3, 3) + 4 * np.eye(3, dtype=np.float32)
MATRICES = [
    Case("MatMul", real(3, 2), real(2, 3), transpose_a=True, transpose_b=True),
    Case("BatchMatMulV2", real(2, 1, 2, 3), real(2, 2, 3), adj_y=True),
    Case("BatchMatMulV2", complexes(2, 2), complexes(2, 2), adj_x=True),
    Case("BatchMatMulV3", ints(2, 3).astype(np.int8), ints(3, 2).astype(np.int8), Tout=tf.int32),
    Case("Einsum", (real(2, 3, 2), real(2, 2, 2)), equation="abc,cde->abde"),
    Case("Einsum", (real(2, 1, 2, 3), real(2, 3)), equation="...ij,...j->...i"),
    Case("Einsum", (real(2, 3, 3),), equation="aii->ia"),
    Case("Cross", real(2, 3), real(2, 3)),
    Case("Cholesky", SPD),
    *each("LogMatrixDeterminant MatrixDeterminant MatrixInverse", SQUARES / 2),
    Case("MatrixSolve", SQUARES, real(2, 3, 2), adjoint=True),
    Case("MatrixTriangularSolve", SQUARES, real(3, 2), lower=False, adjoint=True),
    Case("TridiagonalSolve", real(3, 4) + np.float32([[0], [5], [0]]), real(4, 2)),
    Case("TridiagonalMatMul", real(1, 3), real(1, 3), real(1, 3), real(3, 2)),
    Case("Qr", real(3, 2), full_matrices=True),
    Case("Qr", complexes(2, 3)),
    Case("Svd", real(2, 2, 3), checked=1),
    Case("SelfAdjointEigV2", real(3, 3), checked=1),
    *each("FFT FFT2D IFFT IFFT2D", complexes(2, 3)),
    Case("RFFT", real(2, 5), [4]),
    Case("RFFT2D", real(2, 5), [2, 5]),
    Case("IRFFT", complexes(2, 3), [5]),
    Case("IRFFT2D", complexes(2, 3), [2, 4]),
    *each("Diag MatrixDiag MatrixDiagPart", real(2, 2)),
    Case("DiagPart", real(2, 2, 2, 2)),
    Case("MatrixBandPart", real(3, 4), 0, 1),
    Case("MatrixDiagV2", real(2), 1, -1, -1, 9.0),
    Case("MatrixDiagV3", real(3, 3), [-1, 1], 3, 4, 9.0, align="LEFT_RIGHT"),
    Case("MatrixDiagPartV3", real(3, 4), [-1, 2], 9.0),
    Case("MatrixSetDiag", real(2, 3), real(2)),
    Case("MatrixSetDiagV3", real(3, 3), real(2, 3), [0, 1]),
    Case("SparseTensorDenseMatMul", np.int64([[0, 1], [1, 0]]), real(2), np.int64([2, 3]), real(3, 2)),
]

MASKS = {"begin_mask": 4, "ellipsis_mask": 0, "new_axis_mask": 2, "shrink_axis_mask": 1}
BOUNDS = [-1, 0, 0], [0, 0, 0], [1, 1, -2]
ARRAYS = [
    *each("OnesLike Rank Shape Size Squeeze Where ZerosLike", ints(2, 1, 2) // 5),
    Case("BroadcastArgs", [2, 1], [3]),
    Case("BroadcastGradientArgs", [2, 1, 4], [3, 1]),
    Case("ConcatOffset", 1, ([2, 3], [2, 4], [2, 1])),
    Case("DataFormatDimMap", [0, -1, 2]),
    Case("DataFormatVecPermute", [1, 2, 3, 4]),
    Case("InvertPermutation", [2, 0, 1]),
    Case("Fill", [2, 1], 1.5),
    Case("LinSpace", 1.0, 2.0, 4),
    Case("OneHot", [[0, -1], [2, 1]], 3, 2.0, 0.5, axis=1),
    Case("Range", 5, -2, -3),
    Case("Range", 0.5, 2.0, 0.375),
    Case("Bitcast", ints(2), type=tf.int16),
    Case("BroadcastTo", real(2, 1), [2, 2, 2]),
    Case("ConjugateTranspose", complexes(2, 2), [1, 0]),
    Case("ExpandDims", real(2), -1),
    Case("Reshape", real(2, 3), [-1, 2]),
    Case("Reshape", real(0, 6), [0, -1, 2]),
    Case("Reverse", real(2, 2), [False, True]),
    Case("ReverseSequence", real(2, 3), [2, 3], seq_dim=1),
    Case("ReverseV2", real(2, 3), [-1]),
    Case("Roll", real(2, 3), [1, -4], [0, 1]),
    Case("Tile", real(1, 2), [2, 2]),
    Case("Transpose", real(2, 3, 2), [2, 0, 1]),
    *each("DepthToSpace SpaceToDepth", real(1, 2, 2, 4), block_size=2),
    Case("SpaceToBatchND", real(1, 3, 2), [2], [[1, 0]]),
    Case("BatchToSpaceND", real(4, 2, 1), [2], [[0, 1]]),
    Case("SpaceToBatch", real(1, 2, 1, 1), [[0, 0], [1, 0]], block_size=2),
    Case("ConcatV2", (real(2, 1), real(2, 2)), -1),
    Case("DynamicPartition", real(2, 2, 2), [[1, 0], [1, 1]], num_partitions=3),
    Case("DynamicStitch", ([2, 0], 1), (real(2, 2), real(2))),
    Case("MirrorPad", real(2, 3), [[1, 0], [1, 2]], mode="REFLECT"),
    Case("MirrorPad", real(2, 2), [[2, 0], [0, 1]], mode="SYMMETRIC"),
    Case("MirrorPadGrad", real(3, 6), [[1, 0], [1, 2]], mode="REFLECT"),
    Case("Pack", (real(2), real(2)), axis=-1),
    Case("PadV2", real(1, 2), [[1, 0], [0, 1]], 7.0),
    Case("Split", 1, real(2, 4), num_split=2),
    Case("SplitV", real(5), [1, -1, 0], 0, num_split=3),
    Case("Unpack", real(2, 2), num=2, axis=1),
    Case("GatherNd", real(2, 3, 2), [[1, 2], [0, 0]]),
    Case("GatherV2", real(2, 2, 3), [[2, 0], [1, 1]], 2, batch_dims=1),
    Case("Slice", real(3, 3), [1, 0], [-1, 2]),
    Case("StridedSlice", real(2, 5, 2), *BOUNDS, **MASKS),
    Case("StridedSlice", real(2, 2, 3), [0, 1], [0, 9], [1, 1], ellipsis_mask=1),
    Case("StridedSliceGrad", [2, 5], *BOUNDS, real(1, 2), **MASKS),
    Case("TensorStridedSliceUpdate", real(2, 5), *BOUNDS, real(1, 2), **MASKS),
    *each("TensorScatterAdd TensorScatterMax TensorScatterSub", real(3, 2), [[2], [0], [2]], real(3, 2)),
    Case("TensorScatterUpdate", real(2, 2), [[1, 0], [0, 1]], real(2)),
    Case("ScatterNd", [[1], [1]], real(2, 2), [3, 2]),
    *each("InplaceAdd InplaceSub InplaceUpdate", real(3, 2), [2, 0], real(2, 2)),
    *each("SegmentMax SegmentMean SegmentProd SegmentSum", real(3, 2), [0, 0, 2]),
    *each("UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum", ints(4, 2), [2, -1, 0, 2], 3),
    *each("SparseSegmentMean SparseSegmentSqrtN SparseSegmentSum", real(3, 2), [2, 0, 2], [0, 0, 1]),
    *each("SparseSegmentMeanGrad SparseSegmentSqrtNGrad", real(2, 2), [2, 0, 2], [0, 0, 1], 3),
    Case("SparseToDense", [[0, 1], [1, 0]], [2, 2], 3.0, 1.0),
    Case("Bincount", [1, 1, 3, 7], 4, real(4)),
    Case("DenseBincount", [1, 1, 3, 7], 4, real(0), binary_output=True),
    Case("HistogramFixedWidth", real(9), [-1.0, 1.0], 3),
    Case("NthElement", real(2, 4), 1, reverse=True),
    Case("Bucketize", real(5), boundaries=[-1.0, 0.0, 0.5]),
    Case("InTopKV2", distinct(3, 4), [0, 1, 3], 2),
    Case("ListDiff", [1, 2, 3, 1], [2]),
    *each("LowerBound UpperBound", [[1.0, 2, 2, 5]], [[2.0, 0, 6]]),
    Case("TopKV2", ints(2, 5) // 3, 3),
    *each("Unique UniqueWithCounts", [3, 1, 3, 2, 1]),
    Case("UniqueV2", [[1, 2, 1], [3, 4, 3]], [1]),
    Case("UnravelIndex", [5, 2], [2, 3]),
]

STRIDED: dict[str, Any] = {"strides": [1, 2, 1, 1], "padding": "SAME"}
DILATED: dict[str, Any] = {"strides": [1, 1, 1, 1], "padding": "VALID", "dilations": [1, 2, 1, 1]}
EVEN: dict[str, Any] = {"strides": [1, 2, 2, 1], "padding": "SAME"}
VOLUME: dict[str, Any] = {"strides": [1, 2, 1, 1, 1], "padding": "SAME"}
POOL = {"ksize": [1, 3, 2, 1], **STRIDED}
NORMED = real(2, 2, 1, 2), real(2), real(2), real(2), positive(2)
PEAKS = distinct(1, 4, 2, 2)
CENTERS: list[dict[str, Any]] = [{}, {"align_corners": True}, {"half_pixel_centers": True}]
LAYERS = [
    *each("LogSoftmax Softmax", real(2, 3)),
    Case("Conv2D", real(1, 4, 2, 2), real(3, 2, 2, 2), **STRIDED),
    Case("Conv2D", real(1, 4, 2, 4), real(2, 1, 2, 2), **DILATED),
    Case(
        "Conv2D",
        real(1, 2, 2, 1),
        real(2, 2, 1, 1),
        strides=[1] * 4,
        padding="EXPLICIT",
        explicit_paddings=[0, 0, 1, 0, 0, 2, 0, 0],
    ),
    Case("Conv2DBackpropInput", [1, 4, 2, 2], real(3, 2, 2, 1), real(1, 2, 2, 1), **STRIDED),
    Case(
        "Conv2DBackpropInput", [1, 6, 1, 1], real(3, 1, 1, 2), real(1, 2, 1, 2), strides=[1, 2, 1, 1], padding="VALID"
    ),
    Case("Conv2DBackpropFilter", real(2, 4, 2, 2), [3, 2, 2, 1], real(2, 2, 2, 1), **STRIDED),
    Case("Conv3D", real(1, 3, 2, 1, 2), real(2, 2, 1, 2, 1), **VOLUME),
    Case("Conv3DBackpropInputV2", [1, 3, 2, 1, 2], real(2, 2, 1, 2, 1), real(1, 2, 2, 1, 1), **VOLUME),
    Case("Conv3DBackpropFilterV2", real(1, 3, 2, 1, 2), [2, 2, 1, 2, 1], real(1, 2, 2, 1, 1), **VOLUME),
    Case("DepthwiseConv2dNative", real(1, 4, 2, 2), real(3, 2, 2, 2), **EVEN),
    Case("DepthwiseConv2dNativeBackpropInput", [1, 4, 2, 2], real(3, 2, 2, 2), real(1, 2, 1, 4), **EVEN),
    Case("DepthwiseConv2dNativeBackpropFilter", real(1, 4, 2, 2), [3, 2, 2, 2], real(1, 2, 1, 4), **EVEN),
    *each("AvgPool MaxPool", real(1, 4, 2, 2), **POOL),
    *each("AvgPool3D MaxPool3D", real(1, 3, 2, 1, 2), ksize=[1, 2, 2, 1, 1], **VOLUME),
    Case("AvgPoolGrad", [1, 4, 2, 2], real(1, 2, 2, 2), **POOL),
    Case("MaxPoolGrad", PEAKS, tf.nn.max_pool2d(PEAKS, **POOL).numpy(), real(1, 2, 2, 2), **POOL),
    Case("MaxPoolGradGrad", PEAKS, tf.nn.max_pool2d(PEAKS, **POOL).numpy(), real(1, 4, 2, 2), **POOL),
    Case("ExtractImagePatches", real(1, 3, 2, 2), ksizes=[1, 2, 2, 1], rates=[1, 1, 1, 1], **STRIDED),
    Case("BiasAdd", real(1, 2, 1, 3), real(2), data_format="NCHW"),
    Case("BiasAddGrad", real(2, 2, 3)),
    Case("FusedBatchNormV3", *NORMED, is_training=False, checked=3),
    Case("FusedBatchNorm", *NORMED, exponential_avg_factor=0.25, epsilon=0.125),
    Case("FusedBatchNormGrad", real(2, 2, 1, 2), *NORMED[:2], *NORMED[3:], checked=3),
    Case("FusedBatchNormGradV2", real(2, 2, 1, 2), *NORMED[:2], *NORMED[3:], is_training=False, checked=3),
    Case("LRN", real(1, 1, 2, 4), depth_radius=1, alpha=0.5, beta=0.75),
    Case("LRNGrad", real(1, 1, 1, 4), real(1, 1, 1, 4), real(1, 1, 1, 4), depth_radius=1),
    Case("SoftmaxCrossEntropyWithLogits", real(2, 3), fraction(2, 3)),
    Case("SparseSoftmaxCrossEntropyWithLogits", real(2, 3), [2, 0]),
    *(
        it
        for how in CENTERS
        for it in each("ResizeBicubic ResizeBilinear ResizeNearestNeighbor", real(1, 2, 4, 1), [3, 3], **how)
    ),
    Case(
        "CropAndResize",
        real(2, 3, 3, 1),
        [[0.125, 0, 1, 0.75], [1, 0.5, 0, 1.5]],
        [1, 0],
        [2, 3],
        extrapolation_value=9.0,
    ),
    Case("Dilation2D", real(1, 4, 2, 2), real(3, 2, 2), rates=[1, 1, 1, 1], **STRIDED),
    Case("ResizeArea", real(1, 3, 2, 1), [2, 3]),
    Case("ResizeBilinearGrad", real(1, 3, 3, 1), real(1, 2, 4, 1), half_pixel_centers=True),
    Case("ResizeNearestNeighborGrad", real(1, 3, 3, 1), [2, 4]),
    *each("HSVToRGB RGBToHSV", fraction(1, 4, 3)),
    *each("AdjustContrastv2 AdjustHue AdjustSaturation", fraction(2, 2, 3), 0.375),
    Case("NonMaxSuppressionV3", BOXES, SCORES, 3, 0.5, 0.0),
    Case("NonMaxSuppressionV4", BOXES, SCORES, 5, 0.25, 0.5, pad_to_max_output_size=True),
    Case("NonMaxSuppressionV5", BOXES, SCORES, 5, 0.5, 0.125, 0.5),
    Case("FakeQuantWithMinMaxArgs", real(5), min=-1.25, max=1.5, num_bits=4, narrow_range=True),
    Case("FakeQuantWithMinMaxVarsPerChannel", real(3, 2), [-1.0, 0.25], [1.5, 1.0]),
    Case("FakeQuantWithMinMaxVarsGradient", real(6), real(6), -1.0, 0.5),
    Case("QuantizeAndDequantizeV2", real(5), -1.0, 1.5, num_bits=4, range_given=True),
    Case("QuantizeAndDequantizeV4", real(2, 3), [0.0, 0.0], [0.0, 0.0], num_bits=3, axis=0, narrow_range=True),
]


def slots(count: int, *shape: int) -> list[State]:
    return [State(positive(*shape)) for _ in range(count)]


KEYED = np.uint64([5]), np.uint64([1, 2]), 1
STATE = [
    *each("AssignAddVariableOp AssignSubVariableOp", State(real(2)), real(2)),
    Case("ResourceGather", State(real(3, 2)), [2, 0], dtype=tf.float32),
    *each("ResourceScatterAdd ResourceScatterMin ResourceScatterMul", State(real(3, 2)), [2, 0, 2], real(3, 2)),
    Case("ResourceScatterUpdate", State(real(3, 2)), [1], 5.0),
    Case("ResourceScatterNdSub", State(real(2, 2)), [[1, 0]], real(1)),
    Case("ResourceStridedSliceAssign", State(real(2, 5)), *BOUNDS, real(1, 2), **MASKS),
    Case("ResourceApplyAdaMax", *slots(3, 3), 0.5, 0.25, 0.75, 0.875, 0.125, real(3)),
    Case("ResourceApplyAdadelta", *slots(3, 3), 0.5, 0.75, 0.125, real(3)),
    Case("ResourceApplyAdagrad", *slots(2, 3), 0.5, real(3)),
    Case("ResourceApplyAdagradDA", *slots(3, 3), real(3), 0.5, 0.25, 0.125, np.array(3, np.int64)),
    Case("ResourceApplyAdagradV2", *slots(2, 3), 0.5, 0.125, real(3), update_slots=False),
    *(
        Case("ResourceApplyAdam", *slots(3, 3), 0.5, 0.25, 0.5, 0.75, 0.875, 0.125, real(3), use_nesterov=it)
        for it in (False, True)
    ),
    *each("ResourceApplyAddSign ResourceApplyPowerSign", *slots(2, 3), 0.5, 0.75, 0.25, 0.875, real(3)),
    Case(
        "ResourceApplyCenteredRMSProp",
        *slots(2, 3),
        State(positive(3) + 4),
        *slots(1, 3),
        0.5,
        0.75,
        0.25,
        0.125,
        real(3),
    ),
    Case("ResourceApplyFtrl", *slots(3, 3), real(3), 0.5, 0.25, 0.125, -0.5),
    Case("ResourceApplyFtrlV2", *slots(3, 3), real(3), 0.5, 0.25, 0.125, 0.375, -0.25, multiply_linear_by_lr=True),
    Case("ResourceApplyGradientDescent", *slots(1, 3), 0.5, real(3)),
    *(
        it
        for how in (False, True)
        for it in each(
            "ResourceApplyKerasMomentum ResourceApplyMomentum", *slots(2, 3), 0.5, real(3), 0.75, use_nesterov=how
        )
    ),
    Case("ResourceApplyProximalAdagrad", *slots(2, 3), 0.5, 0.25, 0.125, real(3)),
    Case("ResourceApplyProximalGradientDescent", *slots(1, 3), 0.5, 0.25, 0.125, real(3)),
    Case("ResourceApplyRMSProp", *slots(3, 3), 0.5, 0.75, 0.25, 0.125, real(3)),
    Case("ResourceSparseApplyAdagrad", *slots(2, 3, 2), 0.5, real(3, 2), [2, 0, 2]),
    *each("StatelessRandomNormal StatelessRandomUniform StatelessTruncatedNormal", [9], [1, 2]),
    *each("StatelessRandomNormalV2 StatelessRandomUniformV2", [5], *KEYED, dtype=tf.float64),
    Case("StatelessRandomUniformIntV2", [5], *KEYED, -3, 9),
    Case("StatelessRandomUniformFullIntV2", [2], *KEYED, dtype=tf.int64),
    Case("StatelessRandomGetKeyCounter", [-1, 2]),
    Case("StatelessMultinomial", real(1, 3), 6, [1, 2]),
    *each("RandomStandardNormal RandomUniform", [5], seed=3, seed2=4, dtype=tf.float32),
    Case("RngReadAndSkip", State(np.int64([1, 2, 3])), 1, np.array(5, np.uint64)),
]

THEMES = {"math": MATH, "matrices": MATRICES, "arrays": ARRAYS, "layers": LAYERS, "state": STATE}
