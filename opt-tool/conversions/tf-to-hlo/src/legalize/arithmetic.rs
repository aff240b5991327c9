//! Elementwise ops.

use relit_core_dialects::{arith, shape};
use relit_hlo::chlo::{
    BroadcastAdd, BroadcastAnd, BroadcastDivide, BroadcastMultiply, BroadcastRemainder, BroadcastSubtract,
};
use relit_hlo::{chlo, stablehlo};
use relit_ir::OpDef;

use super::kit::*;

relit_ir::include_rules!("legalize/counterparts");

patterns! {
    pub static PATTERNS = [
        angle,
        cast,
        clip,
        floor_div,
        floor_mod,
        ones_like = |op: Site<tf::OnesLike>| filled_like(op.untyped(), 1.0),
        select_rows,
        zeros_like = |op: Site<tf::ZerosLike>| filled_like(op.untyped(), 0.0),
    ];
}

fn pairwise(ir: &mut Ir, op: impl View, kind: &'static OpDef, a: Value, b: Value) -> Value {
    broadcasting(kind, a, b, ir).result(op.op().result_type(ir)).value(ir)
}

fn comparison(ir: &mut Ir, op: impl View, direction: Direction, a: Value, b: Value) -> Value {
    comparing(broadcasting(chlo::BroadcastCompare::DEF, a, b, ir), direction).result(op.op().result_type(ir)).value(ir)
}

/// A `chlo.constant_like`, for real elements.
pub fn constant_like(x: Term, value: f64) -> Term {
    let value = number(x.element(), value).element(0);
    x.unary(|x| NewOp::new(chlo::ConstantLike::DEF).operand(x).attr("value", value))
}

/// The same, or a plain constant if the shape is static.
pub fn folded_like(x: Term, value: f64) -> Term {
    if x.static_dims().is_some() { x.filled(value) } else { constant_like(x, value) }
}

fn filled_like(op: Site, value: f64) -> Rewrite {
    let [x] = op.operands();
    require(x.element().as_complex().is_none())?;
    finish(op, &[folded_like(x, value)])
}

fn angle(op: Site<tf::Angle>) -> Rewrite {
    let [z] = op.operands();
    finish(op, &[z.imag().atan2(z.real())])
}

/// HLO rounds where TensorFlow may be asked to truncate, and would judge a complex number by its real part.
fn cast(op: Site<tf::Cast>) -> Rewrite {
    let ([x], element) = (op.operands(), op.result_type().element());
    require(!op.read(tf::Cast::truncate) && (x.element().as_complex().is_none() || element != Type::i1()))?;
    finish(op, &[x.cast(element)])
}

/// Where the bounds cross, TensorFlow gives the lower one, and HLO the upper.
fn clip(op: Site<tf::ClipByValue>) -> Rewrite {
    let [x, min, max] = op.operands();
    let are_in_order = op.read(|_, ir| {
        let number = |end: Term| end.dense(ir)?.splat_value()?.as_f64();
        number(min).zip(number(max)).is_some_and(|(min, max)| min <= max)
            || upstream_fault!(ir, "crossed-clip", "a tf.ClipByValue whose bounds cross gives the upper one")
    });
    let are_alike = min.ty() == x.ty() && max.ty() == x.ty();
    let sizes_type = Type::tensor(&[x.rank() as i64], Type::i32());
    let sizes = op.make(tf::Shape::new(*x).result(sizes_type));
    let [min, max] =
        [min, max].map(|end| if are_alike { end } else { x.unary(|_| tf::BroadcastTo::new(*end, *sizes)) });
    finish(op, &[x.clamp(min, if are_in_order { max } else { max.max(min) })])
}

/// A comparison with a scalar zero.
fn sign_test<'a>(x: Term<'a>, direction: Direction, zero: Term<'a>) -> Term<'a> {
    x.site().make(comparing(NewOp::new(chlo::BroadcastCompare::DEF).operands([*x, *zero]), direction))
}

/// A quotient of integers was rounded up if it is negative and not exact.
fn floor_div(op: Site<tf::FloorDiv>) -> Rewrite {
    let [a, b] = op.operands();
    let element = a.element();
    require(element.as_complex().is_none())?;
    if element.is_float() {
        let wide = if element == Type::bf16() { Type::f32() } else { element };
        let quotient = a.converted(wide).with::<BroadcastDivide>(b.converted(wide));
        return finish(op, &[quotient.floor().converted(element)]);
    }
    let quotient = a.with::<BroadcastDivide>(b);
    if element.is_unsigned() {
        return finish(op, &[quotient]);
    }
    let is_inexact = quotient.with::<BroadcastMultiply>(b).against(Direction::Ne, a);
    let [a_is_negative, b_is_negative] = [a, b].map(|x| sign_test(x, Direction::Lt, x.scalar(0.0)));
    let was_rounded_up = is_inexact.with::<BroadcastAnd>(a_is_negative.against(Direction::Ne, b_is_negative));
    finish(op, &[was_rounded_up.select(quotient.with_scalar::<BroadcastSubtract>(a.scalar(1.0)), quotient)])
}

/// A remainder with another sign than the divisor's is one divisor off.
fn floor_mod(op: Site<tf::FloorMod>) -> Rewrite {
    let [a, b] = op.operands();
    let rest = a.with::<BroadcastRemainder>(b);
    if a.element().is_unsigned() {
        return finish(op, &[rest]);
    }
    let is_inexact = sign_test(rest, Direction::Ne, a.scalar(0.0));
    let zero = a.scalar(0.0);
    let signs_differ = sign_test(b, Direction::Lt, zero).against(Direction::Ne, rest.against(Direction::Lt, zero));
    finish(op, &[is_inexact.with::<BroadcastAnd>(signs_differ).select(b.with::<BroadcastAdd>(rest), rest)])
}

/// The condition is a scalar, has the shape of the choices, or picks whole rows. `sizes` gives those of the choices.
fn choose<'a>([condition, a, b]: [Term<'a>; 3], sizes: impl FnOnce() -> Term<'a>) -> Term<'a> {
    let picks_rows = condition.rank() == 1 && a.rank() > 1;
    if picks_rows { condition.spread_by(sizes().extents(a.rank()), a.dims(), &[0]) } else { condition }.select(a, b)
}

/// There is no need to check shapes that are static, or those of a scalar condition.
pub fn select_unchecked(op: Site<tf::Select>) -> Rewrite {
    let operands @ [condition, a, _] = op.operands();
    require(condition.rank() == 0 || operands.iter().all(|x| x.static_dims().is_some()))?;
    finish(op, &[choose(operands, || a.shape_of())])
}

/// The choice is made under the assumption that the shapes agree.
fn select_rows(op: Site<tf::Select>) -> Rewrite {
    let [condition, a, b] = op.operands();
    let witness = Type::dialect(&shape::WITNESS_TYPE, []);
    let same = |a: Term, b: Term| op.make(shape::CstrEq::new([*a, *b]).result(witness));
    let [own, sizes, others] = [condition, a, b].map(Steps::shape_of);
    let mut holds = same(sizes, others);
    if condition.rank() > 0 {
        let covered = if condition.rank() == 1 && a.rank() > 1 { first_size(sizes) } else { sizes };
        holds = op.make(shape::AssumingAll::new([*holds, *same(own, covered)]).result(witness));
    }
    let (assuming, ty) = (shape::Assuming::new(*holds), op.result_type());
    let assuming = op.edit(|_, ir| {
        let assuming = assuming.result(ty).insert(ir);
        let body = ir.add_block(assuming.region(ir, 0), &[]);
        ir.set_cursor(Place::End(body));
        assuming
    });
    let chosen = choose([condition, a, b], || sizes);
    op.edit(|op, ir| {
        ir.set_type(*chosen, ty);
        shape::AssumingYield::new([*chosen]).insert(ir);
        ir.replace_with_op(op, assuming)
    })
}

fn first_size(sizes: Term) -> Term {
    let (op, rank) = (sizes.site(), sizes.dims()[0]);
    let one = op.make(arith::Constant::of(Attr::index(1)));
    op.make_all(shape::SplitAt::new(*sizes, *one).results([sizes.like(&[1]), sizes.like(&[rank - 1])]))[0]
}
