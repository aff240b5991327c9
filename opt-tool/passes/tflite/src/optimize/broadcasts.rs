//! Leaves broadcasting to the ops that do it by themselves, and otherwise does it as late as can be.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::func::Func;
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::*;

use super::remade;
use super::shapes::has_one_scale;

pub static PASS: Pass<Options> = pass!("tfl-optimize-broadcast-like", "Leave broadcasts to the ops that use them", run);

options! {
    pub struct Options {
        /// Take sizes that are not known to be the same in all operands
        unsafe_fuse_dynamic_shaped_broadcast: bool,
    }
}

struct Broadcasts {
    trusts_unknown_sizes: bool,
}

patterns! {
    static PATTERNS for Broadcasts = [
        Broadcasts::absorb [
            Add, Div, Equal, FloorDiv, FloorMod, Greater, GreaterEqual, Less, LessEqual, LogicalAnd, LogicalOr, Maximum,
            Minimum, Mul, NotEqual, Pow, Select, SelectV2, SquaredDifference, Sub
        ],
        postpone [
            Abs, Add, Cast, Ceil, Cos, Dequantize, Div, Exp, Floor, Log, LogicalNot, Logistic, Maximum, Minimum, Mul, Neg,
            Relu, Relu6, Round, Rsqrt, Sin, Sqrt, Square, Sub, Tanh, ZerosLike
        ],
        batch_of_product,
        sum_before_broadcast,
    ];
}

/// Every kernel broadcasts this many dimensions, and that of a choice one more.
const MAX_RANK: usize = 4;

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut broadcasts = Broadcasts { trusts_unknown_sizes: cx.unsafe_fuse_dynamic_shaped_broadcast };
    PATTERNS.with(&mut broadcasts).apply_greedily(ir, function)
}

/// What `value` repeats, if an op makes it so.
fn repeated(value: Value, ir: &Ir) -> Option<Value> {
    let filled = || ir.producer::<Fill>(value).map(|op| op.input(ir));
    ir.producer::<BroadcastTo>(value).map(|op| op.input(ir)).or_else(filled).filter(|&it| has_one_scale(it, ir))
}

/// The shape of `operands` together, if the one at `index` had the shape `sizes`.
fn common_shape(operands: &[Value], index: usize, sizes: &[i64], ir: &Ir) -> Option<Vec<i64>> {
    let mut others = operands.iter().enumerate().filter(|(other, _)| *other != index);
    others.try_fold(sizes.to_vec(), |whole, (_, operand)| shape::broadcast(&whole, operand.ty(ir).shape()?))
}

impl Broadcasts {
    fn absorb(&mut self, op: Op, ir: &mut Ir) -> Rewrite {
        let (mut operands, whole) = (op.operands(ir).to_vec(), op.result_type(ir).shape()?);
        let are_known = operands.iter().all(|operand| operand.ty(ir).has_static_shape());
        let is_choice = op.is::<Select>(ir) || op.is::<SelectV2>(ir);
        require(whole.len() <= MAX_RANK + usize::from(is_choice) && (are_known || self.trusts_unknown_sizes))?;
        // The first `tfl.select` takes a vector as a condition for rows.
        let choice = op.cast::<Select>(ir);
        require(
            choice.is_none_or(|op| op.condition(ir).ty(ir).shape().is_some_and(|it| it.is_empty() || it == whole)),
        )?;
        let splat = |value: Value| {
            let numbers = value.dense(ir).filter(|numbers| numbers.ty().rank() != Some(0))?;
            Dense::from_elements(numbers.ty().with_shape(&[]), [numbers.splat_value()?])
        };
        let is_absorbed = |&index: &usize| {
            let sizes =
                repeated(operands[index], ir).map_or(splat(operands[index]).map(|_| &[][..]), |it| it.ty(ir).shape());
            sizes.and_then(|sizes| common_shape(&operands, index, sizes, ir)).is_some_and(|common| common == whole)
        };
        let index = (0..operands.len()).find(is_absorbed)?;
        operands[index] = match splat(operands[index]) {
            Some(number) => Constant::make(ir, number),
            None => repeated(operands[index], ir)?,
        };
        let def = if choice.is_some() { SelectV2::DEF } else { op.def(ir) };
        NewOp::new(def).operands(operands).attrs(op.attrs(ir)).replace(op, ir)
    }
}

/// An elementwise op works on fewer elements before a broadcast than after it.
fn postpone(op: Op, ir: &mut Ir) -> Rewrite {
    let (mut operands, whole) = (op.operands(ir).to_vec(), op.result_type(ir).static_shape()?);
    let only_broadcast = |value: Value| ir.producer::<BroadcastTo>(value).filter(|_| value.has_one_use(ir));
    let (index, broadcast) = (0..operands.len()).find_map(|index| Some((index, only_broadcast(operands[index])?)))?;
    let small = repeated(operands[index], ir)?;
    let sizes = common_shape(&operands, index, small.ty(ir).static_shape()?, ir)?;
    require(broadcast.result_type(ir).shape()? == whole && sizes != whole && !sizes.contains(&DYNAMIC))?;
    require(operands.len() == 1 || sizes.len() <= MAX_RANK)?;
    operands[index] = small;
    let value = remade(op, operands, ir).result(op.result_type(ir).with_shape(&sizes)).value(ir);
    BroadcastTo::new(value, broadcast.shape(ir)).replace(op, ir)
}

/// A product broadcasts the dimensions before its matrices.
fn batch_of_product(op: BatchMatMul, ir: &mut Ir) -> Rewrite {
    let parts = |value: Value| value.ty(ir).static_shape()?.split_last_chunk::<2>();
    let (whole, _) = parts(op.result(ir))?;
    let source = |spread: Value, other: Value| {
        let small = ir.producer::<BroadcastTo>(spread)?.input(ir);
        let (batch, matrix) = parts(small)?;
        (matrix == parts(spread)?.1 && shape::broadcast(batch, parts(other)?.0)? == whole).then_some(small)
    };
    let (x, y) = (op.x(ir), op.y(ir));
    let operands = source(x, y).map(|x| [x, y]).or_else(|| Some([x, source(y, x)?]))?;
    remade(op, operands, ir).replace(op, ir)
}

/// A sum along axes that are not broadcast comes first.
fn sum_before_broadcast(op: Sum, ir: &mut Ir) -> Rewrite {
    let small = ir.producer::<BroadcastTo>(op.input(ir)).filter(|_| op.input(ir).has_one_use(ir))?.input(ir);
    let (from, to) = (small.ty(ir).static_shape()?, op.input(ir).ty(ir).static_shape()?);
    let axes: Vec<usize> =
        op.axes(ir).ints(ir)?.into_iter().map(|axis| shape::axis(axis, to.len())).collect::<Option<_>>()?;
    require(from.len() == to.len() && axes.iter().all(|&axis| from[axis] == to[axis]))?;
    let size = |axis: usize| if axes.contains(&axis) { op.keep_dims(ir).then_some(1) } else { Some(from[axis]) };
    let (sizes, whole): (Vec<i64>, _) =
        ((0..from.len()).filter_map(size).collect(), op.result_type(ir).static_shape()?);
    let sum = remade(op, [small, op.axes(ir)], ir).result(op.result_type(ir).with_shape(&sizes)).value(ir);
    BroadcastTo::new(sum, Constant::indices(ir, whole)).replace(op, ir)
}
