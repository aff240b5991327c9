//! Spells out broadcasts of more dimensions than a kernel does by itself.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{
    Add, AddV2, BroadcastArgs, BroadcastTo, Const, Div, Equal, FloorDiv, FloorMod, Greater, GreaterEqual, Less,
    LessEqual, Maximum, Minimum, Mul, NotEqual, Pow, RealDiv, SelectV2, Shape, Square, SquaredDifference, Sub,
};

patterns! {
    pub static PATTERNS = [
        square_of_difference,
        broadcast_operands [
            Add, AddV2, Div, Equal, FloorDiv, FloorMod, Greater, GreaterEqual, Less, LessEqual, Maximum, Minimum, Mul,
            NotEqual, Pow, RealDiv, SelectV2, SquaredDifference, Sub
        ],
    ];
}

/// A difference broadcasts one more dimension than a squared one does.
fn square_of_difference(op: SquaredDifference, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    require(ty.element().is_f32() && ty.rank() == Some(5))?;
    let difference = Sub::new(op.x(ir), op.y(ir)).result(ty).value(ir);
    Square::new(difference).replace(op, ir)
}

fn broadcast_operands(op: Op, ir: &mut Ir) -> Rewrite {
    let (operands, sizes) = (op.operands(ir).to_vec(), op.result_type(ir).shape()?);
    require(operands.iter().all(|operand| operand.ty(ir).rank().is_some()))?;
    let shape = if operands.iter().all(|operand| operand.ty(ir).has_static_shape()) && !sizes.contains(&DYNAMIC) {
        Const::i64s(ir, sizes)
    } else {
        common_shape(&operands, ir)?
    };
    let mut spread = Vec::new();
    for operand in operands {
        let ty = operand.ty(ir).with_shape(sizes);
        let is_whole = ty == operand.ty(ir) && ty.has_static_shape();
        spread.push(if is_whole { operand } else { BroadcastTo::new(operand, shape).result(ty).value(ir) });
    }
    NewOp::new(op.def(ir)).operands(spread).attrs(op.attrs(ir)).replace(op, ir)
}

fn common_shape(values: &[Value], ir: &mut Ir) -> Option<Value> {
    let sizes = |rank: usize| Type::tensor(&[rank as i64], Type::i64());
    let mut shapes = Vec::new();
    for &value in values {
        let rank = value.ty(ir).rank()?;
        shapes.push((Shape::new(value).result(sizes(rank)).value(ir), rank));
    }
    // A choice has its condition first, whose shape is joined last.
    shapes.rotate_right(2);
    let join = |(a, rank): (Value, usize), (b, other): (Value, usize)| {
        (BroadcastArgs::new(a, b).result(sizes(rank.max(other))).value(ir), rank.max(other))
    };
    shapes.into_iter().reduce(join).map(|(shape, _)| shape)
}
