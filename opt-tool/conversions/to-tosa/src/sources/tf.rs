//! TensorFlow's ops. Those that have no row here may still be composed of some that do.

use relit_numerics::Layout;
use relit_tensorflow_dialects::tf::kernels::{Channels, Resize, Sliding};
use relit_tensorflow_dialects::tf::*;
use tosa::ResizeMode;

use super::sizes::{slice_sizes, spread, wanted_shape};
use super::{is_arithmetic, output};
use crate::Kernels;
use crate::build::*;
use crate::driver::Lowering;
use crate::lower::{self, Layer, Pool, Reduction};

pub const LOWERINGS: [Lowering; 2] =
    [moves, |op, ir, kernels| if is_arithmetic(op, ir) { arithmetic(op, ir, kernels) } else { None }];

table! {
    /// Ops that take any elements.
    fn moves(op, ir, _) {
        Identity | Snapshot | StopGradient | PreventGradient | IdentityN => op.operands(ir).to_vec();
        Reshape => lower::reshape_to(op.tensor(ir), &wanted_shape(*op, op.shape(ir), ir)?, ir)?;
        ExpandDims => lower::expand_dims(op.input(ir), op.dim(ir).single_int(ir)?, ir)?;
        Squeeze => lower::squeeze(op.input(ir), &op.squeeze_dims(ir), ir)?;
        Transpose => lower::permute(op.x(ir), &op.perm(ir).ints(ir)?, ir)?;
        ReverseV2 => lower::reverse_along(op.tensor(ir), &op.axis(ir).ints(ir)?, ir)?;
        Tile => lower::repeat(op.input(ir), &sizes_in(op.multiples(ir), ir)?, ir)?;
        BroadcastTo => spread(*op, op.input(ir), op.shape(ir), lower::broadcast, ir)?;
        Fill => spread(*op, op.value(ir), op.dims(ir), lower::fill, ir)?;
        ZerosLike => lower::zeros_like(op.x(ir), output(op, ir), ir)?;
        Slice => lower::slice_at(op.input(ir), op.begin(ir), &slice_sizes(*op, op.size(ir), ir)?, ir)?;
        StridedSlice => {
            lower::strided_slice(op.input(ir), [op.begin(ir), op.end(ir), op.strides(ir)], SliceMasks::of(*op, ir), ir)?
        };
        XlaDynamicUpdateSlice => lower::update_slice(op.input(ir), op.update(ir), op.indices(ir), ir)?;
        ConcatV2 => lower::join(&Vec::from(op.values(ir)), op.axis(ir).single_int(ir)?, ir)?;
        Pack => lower::pack(&Vec::from(op.values(ir)), op.axis(ir), ir)?;
        Unpack => lower::unpack(op.value(ir), op.axis(ir), op.results(ir).len(), ir)?;
        Split => lower::split(op.value(ir), op.split_dim(ir).single_int(ir)?, op.results(ir).len(), ir)?;
        SplitV => lower::split_sized(op.value(ir), op.split_dim(ir).single_int(ir)?, &sizes_in(op.size_splits(ir), ir)?, ir)?;
        Pad => lower::pad(op.input(ir), &sizes_in(op.paddings(ir), ir)?, None, ir)?;
        PadV2 => lower::pad(op.input(ir), &sizes_in(op.paddings(ir), ir)?, Some(op.constant_values(ir)), ir)?;
        MirrorPad => {
            lower::mirror_pad(op.input(ir), &sizes_in(op.paddings(ir), ir)?, op.mode(ir) == MirrorPadMode::Symmetric, ir)?
        };
        SpaceToBatchND => {
            lower::space_to_batch(op.input(ir), &sizes_in(op.block_shape(ir), ir)?, &sizes_in(op.paddings(ir), ir)?, ir)?
        };
        BatchToSpaceND => {
            lower::batch_to_space(op.input(ir), &sizes_in(op.block_shape(ir), ir)?, &sizes_in(op.crops(ir), ir)?, ir)?
        };
        SpaceToDepth => on_image(*op, ir, |x, ir| lower::space_to_depth(x, op.block_size(ir), ir))?;
        DepthToSpace => on_image(*op, ir, |x, ir| lower::depth_to_space(x, op.block_size(ir), ir))?;
        Gather => lower::gather(op.params(ir), op.indices(ir), 0, 0, ir)?;
        GatherV2 => lower::gather(op.params(ir), op.indices(ir), op.axis(ir).single_int(ir)?, op.batch_dims(ir), ir)?;
        GatherNd => {
            require(op.bad_indices_policy(ir) != "IGNORE")?;
            lower::gather_nd(op.params(ir), op.indices(ir), ir)?
        };
        ScatterNd => lower::scatter_into_zeros(op.indices(ir), op.updates(ir), &sizes_in(op.shape(ir), ir)?, ir)?;
        OneHot => {
            lower::one_hot(op.indices(ir), op.depth(ir).single_int(ir)?, [op.on_value(ir), op.off_value(ir)], op.axis(ir), ir)?
        };
        Select => lower::select_rows(op.condition(ir), op.then_value(ir), op.else_value(ir), ir)?;
        SelectV2 => select(op.condition(ir), op.then_value(ir), op.else_value(ir), ir);
        ResizeNearestNeighbor => {
            let how = Resize { align_corners: op.align_corners(ir), half_pixel_centers: op.half_pixel_centers(ir) };
            lower::resize(op.images(ir), &op.size(ir).ints(ir)?, how, ResizeMode::NearestNeighbor, ir)?
        };

        // These mind signs themselves.
        Cast => lower::convert(op.x(ir), output(op, ir), ir).filter(|_| !op.truncate(ir))?;
        ArgMax => lower::arg_best(op.input(ir), op.dimension(ir), false, output(op, ir), ir)?;
        ArgMin => lower::arg_best(op.input(ir), op.dimension(ir), true, output(op, ir), ir)?;
        Equal => lower::wide_binary(tosa::Equal::DEF, comparable(*op, ir)?, op.y(ir), ir)?;
        NotEqual => lower::not_equal(comparable(*op, ir)?, op.y(ir), ir)?;
        Greater => lower::wide_binary(tosa::Greater::DEF, op.x(ir), op.y(ir), ir)?;
        GreaterEqual => lower::wide_binary(tosa::GreaterEqual::DEF, op.x(ir), op.y(ir), ir)?;
        Less => less(op.x(ir), op.y(ir), false, ir)?;
        LessEqual => less(op.x(ir), op.y(ir), true, ir)?;
        BitwiseAnd => binary(tosa::BitwiseAnd::DEF, op.x(ir), op.y(ir), ir);
        BitwiseOr => binary(tosa::BitwiseOr::DEF, op.x(ir), op.y(ir), ir);
        BitwiseXor => xor(op.x(ir), op.y(ir), ir);
        Invert => unary(tosa::BitwiseNot::DEF, op.x(ir), ir);
        ResizeBilinear => {
            let how = Resize { align_corners: op.align_corners(ir), half_pixel_centers: op.half_pixel_centers(ir) };
            let images = lower::convert(op.images(ir), Type::f32(), ir)?;
            lower::resize(images, &op.size(ir).ints(ir)?, how, ResizeMode::Bilinear, ir)?
        };
        Real => lower::complex_part(op.input(ir), false, ir)?;
        Imag => lower::complex_part(op.input(ir), true, ir)?;
        RFFT2D => lower::real_fft(op.input(ir), &sizes_in(op.fft_length(ir), ir)?, ir)?;
    }
}

table! {
    fn arithmetic(op, ir, kernels) {
        Abs => abs(op.x(ir), ir);
        Ceil => ceil(op.x(ir), ir);
        Cos => cos(op.x(ir), ir);
        Erf => erf(op.x(ir), ir);
        Erfc => lower::erfc(op.x(ir), ir)?;
        Exp => exp(op.x(ir), ir);
        Floor => floor(op.x(ir), ir);
        Log => log(op.x(ir), ir);
        LogicalNot => not(op.x(ir), ir);
        Neg => lower::opposite(op.x(ir), ir);
        Reciprocal => output(op, ir).is_float().then(|| reciprocal(op.x(ir), ir))?;
        Rint | Round => if output(op, ir).is_float() { lower::round(op.x(ir), ir) } else { op.x(ir) };
        Rsqrt => rsqrt(op.x(ir), ir);
        Sigmoid => sigmoid(op.x(ir), ir);
        Sign => lower::sign(op.x(ir), ir);
        Sin => sin(op.x(ir), ir);
        Sqrt => lower::sqrt(op.x(ir), ir);
        Square => mul(op.x(ir), op.x(ir), ir);
        Tanh => tanh(op.x(ir), ir);

        Add | AddV2 => add(op.x(ir), op.y(ir), ir);
        AddN => lower::add_all(&Vec::from(op.inputs(ir)), ir)?;
        Atan2 => lower::atan2(op.y(ir), op.x(ir), ir)?;
        Div | RealDiv => lower::divide(op.x(ir), op.y(ir), ir)?;
        FloorDiv => lower::floor_divide(op.x(ir), op.y(ir), ir)?;
        FloorMod => lower::floor_modulo(op.x(ir), op.y(ir), ir)?;
        LeftShift => shift_left(op.x(ir), lower::shift_amount(op.y(ir), ir), ir);
        RightShift => shift_right(op.x(ir), lower::shift_amount(op.y(ir), ir), false, ir);
        LogicalAnd => and(op.x(ir), op.y(ir), ir);
        LogicalOr => or(op.x(ir), op.y(ir), ir);
        Maximum => maximum(op.x(ir), op.y(ir), ir);
        Minimum => minimum(op.x(ir), op.y(ir), ir);
        Mul => mul(op.x(ir), op.y(ir), ir);
        Pow => pow(op.x(ir), op.y(ir), ir);
        SquaredDifference => lower::squared_difference(op.x(ir), op.y(ir), ir);
        Sub => sub(op.x(ir), op.y(ir), ir);
        ClipByValue => maximum(minimum(op.x(ir), op.clip_value_max(ir), ir), op.clip_value_min(ir), ir);

        Elu => lower::elu(op.features(ir), ir);
        LeakyRelu => lower::sloped_relu(op.features(ir), op.alpha(ir), ir);
        Relu => lower::bounded(op.features(ir), lower::RELU, ir);
        Relu6 => lower::bounded(op.features(ir), lower::RELU6, ir);
        Softplus => lower::softplus(op.features(ir), ir);
        Softsign => lower::divide(op.features(ir), add(abs(op.features(ir), ir), 1.0, ir), ir)?;
        Softmax => lower::softmax(op.logits(ir), 1.0, ir)?;
        LogSoftmax => lower::log_softmax(op.logits(ir), ir)?;
        FakeQuantWithMinMaxArgs => {
            lower::fake_quantize(op.inputs(ir), [op.min(ir), op.max(ir)], op.num_bits(ir), op.narrow_range(ir), ir)?
        };
        FusedBatchNorm | FusedBatchNormV2 | FusedBatchNormV3 => {
            // Only the first result is made.
            require(!op.is_training(ir) && op.results(ir)[1..].iter().all(|result| result.is_unused(ir)))?;
            let statistics = [op.scale(ir), op.offset(ir), op.mean(ir), op.variance(ir)];
            let normal = lower::batch_norm(op.x(ir), statistics, op.epsilon(ir), layout(*op, ir)?.feature, ir)?;
            vec![normal; op.results(ir).len()]
        };

        All => reduction(*op, ir)?.apply(tosa::ReduceAll::DEF, op.input(ir), ir);
        Any => reduction(*op, ir)?.apply(tosa::ReduceAny::DEF, op.input(ir), ir);
        Max => reduction(*op, ir)?.apply(tosa::ReduceMax::DEF, op.input(ir), ir);
        Min => reduction(*op, ir)?.apply(tosa::ReduceMin::DEF, op.input(ir), ir);
        Prod => reduction(*op, ir)?.apply(tosa::ReduceProduct::DEF, op.input(ir), ir);
        Sum => reduction(*op, ir)?.apply(tosa::ReduceSum::DEF, op.input(ir), ir);
        Mean => reduction(*op, ir)?.mean(op.input(ir), ir)?;
        Cumsum => lower::cumulative_sum(op.x(ir), op.axis(ir), op.exclusive(ir), op.reverse(ir), ir)?;

        MatMul => lower::matmul([op.a(ir), op.b(ir)], [op.transpose_a(ir), op.transpose_b(ir)], output(op, ir), ir)?;
        BatchProduct => lower::matmul([op.x(ir), op.y(ir)], [op.adj_x(ir), op.adj_y(ir)], output(op, ir), ir)?;
        BiasAdd => add(op.value(ir), lower::along(op.bias(ir), layout(*op, ir)?.feature, op.value(ir), ir)?, ir);
        Conv2D | Conv3D | DepthwiseConv2dNative => convolve(*op, None, kernels, ir)?;
        Conv2DBackpropInput => {
            let (weights, output) = (transpose(op.filter(ir), &[2, 0, 1, 3], ir), output(op, ir));
            let bias = Some(filled(&[weights.ty(ir).dim(0)?], output, 0.0, ir));
            let layer = Layer { input: op.out_backprop(ir), weights, bias, output, kernels };
            layer.convolve_transposed(&Sliding::of(*op, ir)?, &wanted_shape(*op, op.input_sizes(ir), ir)?, ir)?
        };
        AvgPool => pool(Pool::Average, *op, &op.ksize(ir), &op.strides(ir), ir)?;
        MaxPool => pool(Pool::Max, *op, &op.ksize(ir), &op.strides(ir), ir)?;
    }
}

table! {
    /// A convolution takes over the bias that is added to it.
    pub fn biased(op, ir, kernels) {
        BiasAdd => {
            let layer = op.value(ir).defining_op(ir).filter(|&layer| takes_bias(layer, ir))?;
            convolve(layer, Some(op.bias(ir)), kernels, ir)?
        };
    }
}

/// Whether this is a convolution whose only user adds a bias to its channels.
fn takes_bias(layer: Op, ir: &Ir) -> bool {
    let is_layer = layer.is::<Conv2D>(ir) || layer.is::<Conv3D>(ir) || layer.is::<DepthwiseConv2dNative>(ir);
    let user = || layer.result(ir).only_user::<BiasAdd>(ir).filter(|user| user.value(ir) == layer.result(ir));
    is_layer && user().is_some_and(|user| channels(*user, ir) == channels(layer, ir))
}

fn convolve(op: Op, bias: Option<Value>, kernels: Kernels, ir: &mut Ir) -> Option<Value> {
    let (&[input, weights], output) = (op.operands(ir), output(op, ir)) else { return None };
    let (filter, sliding) = (weights.ty(ir).static_shape().filter(|filter| filter.len() >= 4)?, Sliding::of(op, ir)?);
    let is_depthwise = op.is::<DepthwiseConv2dNative>(ir);
    let outputs = if is_depthwise { filter[2].checked_mul(filter[3])? } else { filter[filter.len() - 1] };
    let layer =
        Layer { input, weights, bias: bias.or_else(|| Some(filled(&[outputs], output, 0.0, ir))), output, kernels };
    if is_depthwise {
        layer.convolve_depthwise(&sliding, ir)
    } else {
        layer.convolve(&sliding, &Layout::spatial_first(filter.len() - 2), ir)
    }
}

fn channels(op: Op, ir: &Ir) -> Option<Channels> {
    op.read(ir, "data_format")
}

/// That of the first operand.
fn layout(op: Op, ir: &Ir) -> Option<Layout> {
    channels(op, ir)?.layout(op.operand(ir, 0).ty(ir).rank()?)
}

fn on_image(op: Op, ir: &mut Ir, lower: impl FnOnce(Value, &mut Ir) -> Option<Value>) -> Option<Value> {
    lower::with_channels_last(op.operand(ir, 0), &layout(op, ir)?, ir, lower)
}

/// TOSA pools over neither the batch nor the channels.
fn pool(kind: Pool, op: Op, sizes: &[i64], strides: &[i64], ir: &mut Ir) -> Option<Value> {
    let Layout { outer, feature, spatial } = layout(op, ir)?;
    require(
        spatial.len() == 2
            && [sizes, strides].iter().all(|list| list.len() == 4 && list[outer] == 1 && list[feature] == 1),
    )?;
    lower::pool(kind, op.operand(ir, 0), &Sliding::of(op, ir)?, [sizes[spatial[0]], sizes[spatial[1]]], ir)
}

fn reduction(op: Op, ir: &Ir) -> Option<Reduction> {
    let op = Reducing::wrap(op);
    Reduction::new(op.input(ir), op.reduction_indices(ir), op.keep_dims(ir), ir)
}

/// The first operand, unless shapes that do not broadcast would have an answer.
fn comparable(op: Op, ir: &Ir) -> Option<Value> {
    let op = Equality::wrap(op);
    (op.incompatible_shape_error(ir) || op.operand_types(ir).iter().all(|ty| ty.has_static_shape())).then(|| op.x(ir))
}

fn less(x: Value, y: Value, or_equal: bool, ir: &mut Ir) -> Option<Value> {
    let [same, opposite] = if or_equal {
        [tosa::GreaterEqual::DEF, tosa::Greater::DEF]
    } else {
        [tosa::Greater::DEF, tosa::GreaterEqual::DEF]
    };
    if upstream_fault!(ir, "tosa-less-by-negation", "a < b becomes not(a >= b), which differs for NaN") {
        return Some(not(lower::wide_binary(opposite, x, y, ir)?, ir));
    }
    lower::wide_binary(same, y, x, ir)
}
