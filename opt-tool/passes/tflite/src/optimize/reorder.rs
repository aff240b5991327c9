//! Moves reshapes past elementwise ops, so that these meet the layer before them, and reshapes meet each other.

use relit_core_dialects::arith::Constant;
use relit_core_dialects::quant::Quantized;
use relit_ir::absorbs_broadcast;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{
    Add, Cast, Ceil, DepthToSpace, Div, Equal, Exp, ExpandDims, Floor, FloorDiv, FloorMod, FullyConnected, Gather,
    Greater, GreaterEqual, Less, LessEqual, Logistic, Maximum, Minimum, Mul, Neg, NotEqual, Relu, Relu6, ReluN1To1,
    Reshape, Round, Sqrt, Square, Squeeze, Sub, Tanh, Tile, Transpose,
};

use super::remade;

patterns! {
    pub static PATTERNS = [
        unary_before_move [Ceil, Exp, Floor, Logistic, Neg, Relu, Relu6, ReluN1To1, Round, Sqrt, Square, Tanh],
        binary_before_reshape [
            Add, Div, Equal, FloorDiv, FloorMod, Greater, GreaterEqual, Less, LessEqual, Maximum, Minimum, Mul, NotEqual, Sub
        ],
        binary_before_two_reshapes [Add, Div, Mul, Sub],
        binary_of_layer_before_reshape [Add, Div, Mul, Sub],
        broadcast_for_reshape [Add, Div, Mul, Sub],
        broadcast_for_tile [Add, Div, Mul, Sub],
        gather_before_cast,
    ];
}

/// Every kernel broadcasts this many dimensions.
const MAX_RANK: usize = 4;

fn is_small(ty: Type) -> bool {
    ty.rank().is_some_and(|rank| rank <= MAX_RANK) && Quantized::of(ty).is_none()
}

fn only_reshape(value: Value, ir: &Ir) -> Option<Reshape> {
    ir.producer(value).filter(|_| value.has_one_use(ir))
}

/// Does `op` on these operands in the shape that `reshape` starts from, and then reshapes.
fn reshape_after(op: Op, operands: [Value; 2], reshape: Reshape, ir: &mut Ir) -> Rewrite {
    let ty = reshape.input(ir).ty(ir).with_element(op.result_type(ir).element());
    let value = remade(op, operands, ir).result(ty).value(ir);
    Reshape::new(value, reshape.shape(ir)).replace(op, ir)
}

fn unary_before_move(op: Op, ir: &mut Ir) -> Rewrite {
    let moved = *op.operands(ir).first().filter(|moved| moved.has_one_use(ir))?;
    let mover = moved.defining_op(ir)?;
    require([DepthToSpace::DEF, ExpandDims::DEF, Reshape::DEF, Squeeze::DEF, Transpose::DEF].contains(&mover.def(ir)))?;
    let mut operands = mover.operands(ir).to_vec();
    require(operands[0].ty(ir).element() == op.result_type(ir).element())?;
    operands[0] = remade(op, [operands[0]], ir).result(operands[0].ty(ir)).value(ir);
    remade(mover, operands, ir).replace(op, ir)
}

/// A constant whose shape ends both shapes meets the same elements in either.
fn binary_before_reshape(op: Op, ir: &mut Ir) -> Rewrite {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    let (reshaped, constant) = if rhs.constant(ir).is_some() { (lhs, rhs) } else { (rhs, lhs) };
    let (x, reshape) = only_reshape(reshaped, ir).map(|reshape| (reshape.input(ir), reshape))?;
    let tail = constant.constant(ir).and(constant.ty(ir).static_shape())?;
    require(
        [x, reshaped]
            .iter()
            .all(|it| is_small(it.ty(ir)) && it.ty(ir).shape().is_some_and(|sizes| sizes.ends_with(tail))),
    )?;
    reshape_after(op, if reshaped == lhs { [x, constant] } else { [constant, x] }, reshape, ir)
}

fn binary_before_two_reshapes(op: Op, ir: &mut Ir) -> Rewrite {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    let (first, second) = (only_reshape(lhs, ir)?, only_reshape(rhs, ir)?);
    let (a, b) = (first.input(ir), second.input(ir));
    require(a.ty(ir) == b.ty(ir) && lhs.ty(ir) == rhs.ty(ir) && Quantized::of(a.ty(ir)).is_none())?;
    require(a.ty(ir).rank()? <= MAX_RANK + 1)?;
    require(a.ty(ir).has_static_shape() && (lhs.ty(ir).has_static_shape() || first.shape(ir) == second.shape(ir)))?;
    reshape_after(op, [a, b], first, ir)
}

/// A constant for the axes that a layer's channels are split into is one for those channels.
fn binary_of_layer_before_reshape(op: Op, ir: &mut Ir) -> Rewrite {
    let &[reshaped, constant] = op.operands(ir) else { return None };
    let (reshape, numbers) = (only_reshape(reshaped, ir)?, constant.dense(ir)?);
    let result = ir.producer::<FullyConnected>(reshape.input(ir)).map(|_| reshape.input(ir))?;
    let (sizes, count) = (numbers.ty().shape()?, numbers.len() as i64);
    let tail = &sizes[sizes.iter().take_while(|&&size| size == 1).count()..];
    require(reshaped.ty(ir).shape()?.ends_with(tail) && reshaped.ty(ir) == op.result_type(ir))?;
    require(result.ty(ir).shape()?.last() == Some(&count) && is_small(result.ty(ir)))?;
    let flat = Constant::make(ir, numbers.with_type(numbers.ty().with_shape(&[count])));
    reshape_after(op, [result, flat], reshape, ir)
}

/// Gives `op` the value that `source` finds behind one operand, which also sees the other operand.
fn bypass(op: Op, ir: &mut Ir, source: impl Fn(Value, Value, &Ir) -> Option<Value>) -> Rewrite {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    require(is_small(op.result_type(ir)))?;
    let operands = source(lhs, rhs, ir).map(|new| [new, rhs]).or_else(|| Some([lhs, source(rhs, lhs, ir)?]))?;
    remade(op, operands, ir).replace(op, ir)
}

/// Broadcasting adds leading dimensions by itself.
fn broadcast_for_reshape(op: Op, ir: &mut Ir) -> Rewrite {
    bypass(op, ir, |reshaped, other, ir| {
        let x = ir.producer::<Reshape>(reshaped)?.input(ir);
        let (sizes, whole) = (x.ty(ir).static_shape()?, reshaped.ty(ir).static_shape()?);
        require(whole.strip_suffix(sizes)?.iter().all(|&size| size == 1) && other.ty(ir).rank()? >= whole.len())?;
        let broadcasts = |user: Op| [Add::DEF, Div::DEF, Mul::DEF, Sub::DEF].contains(&user.def(ir));
        (other != reshaped && reshaped.users(ir).all(broadcasts)).then_some(x)
    })
}

/// It also repeats dimensions of size 1.
fn broadcast_for_tile(op: Op, ir: &mut Ir) -> Rewrite {
    bypass(op, ir, |tiled, other, ir| {
        let x = ir.producer::<Tile>(tiled)?.input(ir);
        let (sizes, whole) = (x.ty(ir).static_shape()?, tiled.ty(ir).static_shape()?);
        require(sizes.len() == whole.len() && sizes.iter().zip(whole).all(|(size, all)| *size == 1 || size == all))?;
        (other.ty(ir) == op.result_type(ir)
            && other.ty(ir).has_static_shape()
            && absorbs_broadcast(other.ty(ir), x.ty(ir)))
        .then_some(x)
    })
}

/// Only the integers that are picked are widened.
fn gather_before_cast(op: Gather, ir: &mut Ir) -> Rewrite {
    let x = ir.producer::<Cast>(op.params(ir)).filter(|_| op.params(ir).has_one_use(ir))?.input(ir);
    let (narrow, wide) = (x.ty(ir).element(), op.result_type(ir).element());
    require(narrow.is_signless() && narrow.bit_width()? < wide.bit_width()?)?;
    let picked = remade(op, [x, op.indices(ir)], ir).result(op.result_type(ir).with_element(narrow)).value(ir);
    Cast::new(picked).replace(op, ir)
}
