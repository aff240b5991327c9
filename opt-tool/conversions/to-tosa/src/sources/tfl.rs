//! TensorFlow Lite's ops. A quantized one that has no lowering on integers is computed on floats.

use relit_core_dialects::quant::Quantized;
use relit_tensorflow_dialects::tf::SliceMasks;
use relit_tflite_dialects::quantfork::Stats;
use relit_tflite_dialects::tfl::*;
use tosa::RoundingMode;

use super::sizes::{slice_sizes, spread, wanted_shape};
use super::tfl_layers::{activate, layers};
use super::{has_elements, is_arithmetic, is_quantized, output};
use crate::Kernels;
use crate::build::*;
use crate::driver::Lowering;
use crate::integer;
use crate::lower::{self, Reduction};

pub const LOWERINGS: [Lowering; 2] = [directly, on_floats];

fn directly(op: Op, ir: &mut Ir, kernels: Kernels) -> Option<Vec<Value>> {
    // Moving an element would change its scale, if that depends on where it is.
    let has_uneven_scales =
        has_elements(op, ir, |element| Quantized::new(element).is_some_and(|it| !it.is_per_tensor()));
    // No op has a row in two of the tables.
    let moved = if has_uneven_scales && !op.is::<Custom>(ir) { None } else { moves(op, ir, kernels) };
    let mut results = moved.or_else(|| layers(op, ir, kernels)).or_else(|| match () {
        () if is_quantized(op, ir) => on_integers(op, ir, kernels),
        () if is_arithmetic(op, ir) => arithmetic(op, ir, kernels),
        () => None,
    })?;
    if let (Some(op), [result]) = (op.cast::<Fused>(ir), &mut results[..]) {
        *result = activate(*result, op.fused_activation_function(ir), ir)?;
    }
    Some(results)
}

/// Whether what an op computes depends only on the real numbers that its quantized operands stand for.
pub fn is_on_reals(op: Op, ir: &Ir) -> bool {
    let rounds_like_runtime = op.is::<Fused>(ir) || op.is::<BatchMatMul>(ir) || op.is::<SquaredDifference>(ir);
    op.dialect_name(ir) == "tfl" && (rounds_like_runtime || op.interface::<relit_eval::OnRealValues>(ir).is_some())
}

/// Whether `tfl.cast` is taken to convert the numbers that a quantized tensor stands for, and not those that it stores.
pub fn casts_reals(ir: &Ir) -> bool {
    upstream_fault!(
        ir,
        "tosa-cast-of-reals",
        "bytes without a sign count as quantized, and a cast subtracts the zero point"
    )
}

/// Dequantizes the operands, lowers the same op on floats, and quantizes the results.
fn on_floats(op: Op, ir: &mut Ir, kernels: Kernels) -> Option<Vec<Value>> {
    require(is_quantized(op, ir) && is_on_reals(op, ir))?;
    let real = |x: Value, ir: &mut Ir| match Quantized::of(x.ty(ir)) {
        Some(quantized) => integer::dequantize(x, quantized.expressed()?, ir),
        None => Some(x),
    };
    let operands = op.operands(ir).to_vec().into_iter().map(|x| real(x, ir)).collect::<Option<Vec<_>>>()?;
    let types = op.result_types(ir);
    let real_types: Vec<Type> = types.iter().map(|&ty| Quantized::to_expressed_type(ty).unwrap_or(ty)).collect();
    let twin = NewOp::new(op.def(ir)).operands(operands).attrs(op.attrs(ir)).results(real_types).insert(ir);
    let results = directly(twin, ir, kernels);
    ir.erase(twin);
    let stored = |(x, ty): (Value, Type)| match Quantized::of(ty) {
        Some(quantized) => integer::quantize(x, quantized.ty(), kernels, ir),
        None => Some(x),
    };
    results?.into_iter().zip(types).map(stored).collect()
}

table! {
    /// Ops that take any elements. Quantized ones keep their scale, so the driver refuses those whose result has another.
    fn moves(op, ir, _) {
        Stats => op.arg(ir);
        Reshape => lower::reshape_to(op.input(ir), &wanted_shape(*op, op.shape(ir), ir)?, ir)?;
        ExpandDims => lower::expand_dims(op.input(ir), op.dim(ir).single_int(ir)?, ir)?;
        Squeeze => lower::squeeze(op.input(ir), &op.squeeze_dims(ir), ir)?;
        Transpose => lower::permute(op.input(ir), &op.perm(ir).ints(ir)?, ir)?;
        ReverseV2 => lower::reverse_along(op.input(ir), &op.axis(ir).ints(ir)?, ir)?;
        Tile => lower::repeat(op.input(ir), &sizes_in(op.multiples(ir), ir)?, ir)?;
        BroadcastTo => spread(*op, op.input(ir), op.shape(ir), lower::broadcast, ir)?;
        Fill => spread(*op, op.input(ir), op.dims(ir), lower::fill, ir)?;
        ZerosLike => lower::zeros_like(op.input(ir), output(op, ir), ir)?;
        Shape => {
            let shape = op.input(ir).ty(ir).static_shape()?;
            integers(&[shape.len() as i64], output(op, ir), shape.iter().copied(), ir)
        };
        Slice => lower::slice_at(op.input(ir), op.begin(ir), &slice_sizes(*op, op.size(ir), ir)?, ir)?;
        StridedSlice => {
            require(!op.offset(ir))?;
            lower::strided_slice(op.input(ir), [op.begin(ir), op.end(ir), op.strides(ir)], SliceMasks::of(*op, ir), ir)?
        };
        DynamicUpdateSlice => lower::update_slice(op.operand(ir), op.update(ir), op.start_indices(ir), ir)?;
        Concatenation => lower::join(&Vec::from(op.values(ir)), op.axis(ir), ir)?;
        Pack => lower::pack(&Vec::from(op.values(ir)), op.axis(ir), ir)?;
        Unpack => lower::unpack(op.input(ir), op.axis(ir), op.results(ir).len(), ir)?;
        Split => lower::split(op.value(ir), op.split_dim(ir).single_int(ir)?, op.results(ir).len(), ir)?;
        SplitV => lower::split_sized(op.value(ir), op.split_dim(ir).single_int(ir)?, &sizes_in(op.size_splits(ir), ir)?, ir)?;
        Pad => lower::pad(op.input(ir), &sizes_in(op.padding(ir), ir)?, None, ir)?;
        PadV2 => lower::pad(op.input(ir), &sizes_in(op.padding(ir), ir)?, Some(op.constant_values(ir)), ir)?;
        MirrorPad => lower::mirror_pad(op.input(ir), &sizes_in(op.pad(ir), ir)?, op.mode(ir) == MirrorPadMode::Symmetric, ir)?;
        SpaceToBatchNd => {
            lower::space_to_batch(op.input(ir), &sizes_in(op.block_shape(ir), ir)?, &sizes_in(op.paddings(ir), ir)?, ir)?
        };
        BatchToSpaceNd => {
            lower::batch_to_space(op.input(ir), &sizes_in(op.block_shape(ir), ir)?, &sizes_in(op.indices(ir), ir)?, ir)?
        };
        SpaceToDepth => lower::space_to_depth(op.input(ir), op.block_size(ir), ir)?;
        DepthToSpace => lower::depth_to_space(op.input(ir), op.block_size(ir), ir)?;
        Gather => lower::gather(op.params(ir), op.indices(ir), op.axis(ir), op.batch_dims(ir), ir)?;
        EmbeddingLookup => lower::gather(op.value(ir), op.lookup(ir), 0, 0, ir)?;
        GatherNd => lower::gather_nd(op.params(ir), op.indices(ir), ir)?;
        ScatterNd => lower::scatter_into_zeros(op.indices(ir), op.updates(ir), &sizes_in(op.shape(ir), ir)?, ir)?;
        SparseToDense => {
            let (shape, values) = (sizes_in(op.output_shape(ir), ir)?, alike(op.sparse_values(ir), op.default_value(ir), ir)?);
            lower::sparse_to_dense(op.sparse_indices(ir), &shape, values, op.default_value(ir), ir)?
        };
        OneHot => {
            let values = [alike(op.on_value(ir), op.off_value(ir), ir)?, op.off_value(ir)];
            lower::one_hot(op.indices(ir), op.depth(ir).single_int(ir)?, values, op.axis(ir), ir)?
        };
        Select => lower::select_rows(op.condition(ir), alike(op.x(ir), op.y(ir), ir)?, op.y(ir), ir)?;
        SelectV2 => select(op.condition(ir), alike(op.x(ir), op.y(ir), ir)?, op.y(ir), ir);
        Real => lower::complex_part(op.input(ir), false, ir)?;
        Imag => lower::complex_part(op.input(ir), true, ir)?;
        Rfft2d => lower::real_fft(op.input(ir), &sizes_in(op.fft_length(ir), ir)?, ir)?;
        Custom => {
            let (name, options) = (op.custom_code(ir), Name::new(op.custom_option(ir).0));
            let new = tosa::Custom::new(op.operands(ir)).operator_name(name).domain_name("TFL");
            let new = new.implementation_attrs(options).results(op.result_types(ir)).insert(ir);
            new.results(ir).to_vec()
        };

        // These need only the order of the stored numbers, and mind signs themselves.
        Equal => lower::wide_binary(tosa::Equal::DEF, ordered(op.lhs(ir), ir)?, op.rhs(ir), ir)?;
        NotEqual => lower::not_equal(ordered(op.lhs(ir), ir)?, op.rhs(ir), ir)?;
        Greater => lower::wide_binary(tosa::Greater::DEF, ordered(op.lhs(ir), ir)?, op.rhs(ir), ir)?;
        GreaterEqual => lower::wide_binary(tosa::GreaterEqual::DEF, ordered(op.lhs(ir), ir)?, op.rhs(ir), ir)?;
        Less => lower::wide_binary(tosa::Greater::DEF, ordered(op.rhs(ir), ir)?, op.lhs(ir), ir)?;
        LessEqual => lower::wide_binary(tosa::GreaterEqual::DEF, ordered(op.rhs(ir), ir)?, op.lhs(ir), ir)?;
        Maximum => extremum(tosa::Maximum::DEF, op.lhs(ir), op.rhs(ir), ir)?;
        Minimum => extremum(tosa::Minimum::DEF, op.lhs(ir), op.rhs(ir), ir)?;
        ArgMax => arg_best(op.input(ir), op.dim(ir), false, output(op, ir), ir)?;
        ArgMin => arg_best(op.input(ir), op.dim(ir), true, output(op, ir), ir)?;
        ReduceMax => reduction(*op, op.keep_dims(ir), ir)?.apply(tosa::ReduceMax::DEF, signed(op.input(ir), ir)?, ir);
        ReduceMin => reduction(*op, op.keep_dims(ir), ir)?.apply(tosa::ReduceMin::DEF, signed(op.input(ir), ir)?, ir);
        BitwiseXor => xor(op.lhs(ir), op.rhs(ir), ir);
        Cast => {
            let is_centered = Quantized::of(op.input(ir).ty(ir)).is_some() && casts_reals(ir);
            let input = ordered(op.input(ir), ir)?;
            let input = if is_centered { integer::centered(input, RoundingMode::DoubleRound, ir)? } else { input };
            lower::convert(input, output(op, ir), ir).filter(|_| Quantized::new(output(op, ir)).is_none())?
        };
    }
}

table! {
    fn arithmetic(op, ir, _) {
        Abs => abs(op.x(ir), ir);
        Ceil => ceil(op.x(ir), ir);
        Cos => cos(op.x(ir), ir);
        Exp => exp(op.x(ir), ir);
        Floor => floor(op.x(ir), ir);
        Log => log(op.x(ir), ir);
        LogicalNot => not(op.lhs(ir), ir);
        Logistic => sigmoid(op.x(ir), ir);
        Neg => lower::opposite(op.x(ir), ir);
        Round => lower::round(op.x(ir), ir);
        Rsqrt => rsqrt(op.x(ir), ir);
        Sign => lower::sign(op.x(ir), ir);
        Sin => sin(op.x(ir), ir);
        Sqrt => lower::sqrt(op.x(ir), ir);
        Square => mul(op.x(ir), op.x(ir), ir);
        Tanh => tanh(op.input(ir), ir);
        Dequantize => integer::dequantize(op.input(ir), output(op, ir), ir)?;

        Add => add(op.lhs(ir), op.rhs(ir), ir);
        AddN => lower::add_all(&Vec::from(op.inputs(ir)), ir)?;
        Atan2 => lower::atan2(op.y(ir), op.x(ir), ir)?;
        Div => lower::divide(op.lhs(ir), op.rhs(ir), ir)?;
        FloorDiv => lower::floor_divide(op.lhs(ir), op.rhs(ir), ir)?;
        FloorMod => lower::floor_modulo(op.lhs(ir), op.rhs(ir), ir)?;
        LogicalAnd => and(op.lhs(ir), op.rhs(ir), ir);
        LogicalOr => or(op.lhs(ir), op.rhs(ir), ir);
        Mul => mul(op.lhs(ir), op.rhs(ir), ir);
        Pow => pow(op.lhs(ir), op.rhs(ir), ir);
        RightShift => shift_right(op.lhs(ir), lower::shift_amount(op.rhs(ir), ir), false, ir);
        SquaredDifference => lower::squared_difference(op.lhs(ir), op.rhs(ir), ir);
        Sub => sub(op.lhs(ir), op.rhs(ir), ir);
        BatchMatMul => lower::matmul([op.x(ir), op.y(ir)], [op.adj_x(ir), op.adj_y(ir)], output(op, ir), ir)?;

        Elu => output(op, ir).is_float().then(|| lower::elu(op.x(ir), ir))?;
        Gelu => lower::gelu(op.input(ir), op.approximate(ir), ir);
        HardSwish => lower::hard_swish(op.input(ir), ir);
        LeakyRelu => lower::leaky_relu(op.input(ir), op.alpha(ir), ir);
        PRelu => lower::sloped_relu(op.input(ir), op.alpha(ir), ir);
        Relu => lower::bounded(op.x(ir), lower::RELU, ir);
        Relu6 => lower::bounded(op.x(ir), lower::RELU6, ir);
        Relu0To1 => lower::bounded(op.x(ir), lower::RELU_0_TO_1, ir);
        ReluN1To1 => lower::bounded(op.x(ir), lower::RELU_N1_TO_1, ir);
        Softmax => lower::softmax(op.input(ir), op.beta(ir), ir)?;
        LogSoftmax => lower::log_softmax(op.input(ir), ir)?;
        L2Normalization => output(op, ir).is_float().then(|| lower::l2_normalize(op.input(ir), ir))??;
        FakeQuant => lower::fake_quantize(op.input(ir), [op.min(ir), op.max(ir)], op.num_bits(ir), op.narrow_range(ir), ir)?;
        Bucketize => lower::bucketize(op.input(ir), &op.boundaries(ir), ir)?;

        ReduceAll => reduction(*op, op.keep_dims(ir), ir)?.apply(tosa::ReduceAll::DEF, op.input(ir), ir);
        ReduceAny => reduction(*op, op.keep_dims(ir), ir)?.apply(tosa::ReduceAny::DEF, op.input(ir), ir);
        ReduceProd => reduction(*op, op.keep_dims(ir), ir)?.apply(tosa::ReduceProduct::DEF, op.input(ir), ir);
        Sum => reduction(*op, op.keep_dims(ir), ir)?.apply(tosa::ReduceSum::DEF, op.input(ir), ir);
        Mean => reduction(*op, op.keep_dims(ir), ir)?.mean(op.input(ir), ir)?;
        Cumsum => lower::cumulative_sum(op.input(ir), op.axis(ir), op.exclusive(ir), op.reverse(ir), ir)?;
    }
}

table! {
    fn on_integers(op, ir, kernels) {
        Quantize => integer::quantize(op.input(ir), output(op, ir), kernels, ir)?;
        Dequantize => integer::dequantize(op.input(ir), output(op, ir), ir)?;
        Abs | Ceil | Cos | Elu | Exp | Floor | Gelu | HardSwish | Log | Logistic | Neg | Round | Rsqrt | Sin | Sqrt | Square
            | Tanh => integer::tabulate(*op, ir)?;

        Add => integer::sum(tosa::Add::DEF, [op.lhs(ir), op.rhs(ir)], output(op, ir), kernels, ir)?;
        Sub => integer::sum(tosa::Sub::DEF, [op.lhs(ir), op.rhs(ir)], output(op, ir), kernels, ir)?;
        Mul => integer::product(op.lhs(ir), op.rhs(ir), output(op, ir), kernels, ir)?;
        SquaredDifference => integer::square_of_difference(op.lhs(ir), op.rhs(ir), output(op, ir), ir)?;
        BatchMatMul => integer::matrix_product([op.x(ir), op.y(ir)], [op.adj_x(ir), op.adj_y(ir)], output(op, ir), kernels, ir)?;
        Sum => integer::total(op.input(ir), &reduction(*op, op.keep_dims(ir), ir)?, false, output(op, ir), kernels, ir)?;
        Mean => integer::total(op.input(ir), &reduction(*op, op.keep_dims(ir), ir)?, true, output(op, ir), kernels, ir)?;

        LeakyRelu => {
            integer::leaky_relu(op.input(ir), op.alpha(ir), output(op, ir), kernels, ir).or_else(|| integer::tabulate(*op, ir))?
        };
        PRelu => integer::sloped_relu(op.input(ir), op.alpha(ir), output(op, ir), kernels, ir)?;
        Relu => integer::relu(op.x(ir), lower::RELU, output(op, ir), ir)?;
        Relu6 => integer::relu(op.x(ir), lower::RELU6, output(op, ir), ir)?;
        Relu0To1 => integer::relu(op.x(ir), lower::RELU_0_TO_1, output(op, ir), ir)?;
        ReluN1To1 => integer::relu(op.x(ir), lower::RELU_N1_TO_1, output(op, ir), ir)?;
        Softmax => integer::softmax(op.input(ir), op.beta(ir), output(op, ir), ir)?;
    }
}

/// `x`, if its elements are of the type that those of `other` are.
fn alike(x: Value, other: Value, ir: &Ir) -> Option<Value> {
    (element_of(x, ir) == element_of(other, ir)).then_some(x)
}

/// `x`, unless it is quantized so that TOSA would see its stored integers in another order than its real numbers have.
fn ordered(x: Value, ir: &Ir) -> Option<Value> {
    Quantized::of(x.ty(ir)).is_none_or(|it| it.is_per_tensor() && it.is_signed()).then_some(x)
}

/// The same for an op that does not mind signs.
pub(super) fn signed(x: Value, ir: &Ir) -> Option<Value> {
    ordered(x, ir).filter(|_| !element_of(x, ir).is_unsigned())
}

fn extremum(def: &'static relit_ir::OpDef, a: Value, b: Value, ir: &mut Ir) -> Option<Value> {
    Some(cast(lower::wide_binary(def, signed(a, ir)?, b, ir)?, element_of(a, ir), ir))
}

/// The indices may be quantized themselves, with the scale 1.
fn arg_best(x: Value, axis: Value, wants_least: bool, index: Type, ir: &mut Ir) -> Option<Value> {
    require(!index.is_unsigned())?;
    let found = lower::arg_best(ordered(x, ir)?, axis, wants_least, stored_type(index), ir)?;
    if Quantized::new(index).is_none() {
        Some(found)
    } else {
        integer::rescale(found, 1.0, index, RoundingMode::SingleRound, ir)
    }
}

/// Every reduction has its input and then its axes.
fn reduction(op: Op, keeps_axes: bool, ir: &Ir) -> Option<Reduction> {
    let &[input, axes] = op.operands(ir) else { return None };
    Reduction::new(input, axes, keeps_axes, ir)
}
