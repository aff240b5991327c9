//! Turns `mhlo` ops on unquantized tensors into TensorFlow Lite's. An op stays if it has no counterpart, or if it is
//! not in the form that [`crate::prepare`] gives it.

mod movement;
mod target;
mod windows;

use relit_core_dialects::arith;
use relit_core_dialects::func::Func;
use relit_hlo::mhlo;
use relit_hlo_lowering::lower::elementwise::Filling;
use relit_hlo_lowering::lower::{self, elementwise, gather, has_plain_types, products, reductions, regions, sorts};
use relit_hlo_lowering::matchers::values::is_plain_comparison;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;
use target::Lite;

pub static PASS: Pass<Options> = pass!("tfl-legalize-hlo", "Convert mhlo ops to TFLite's", run);

options! {
    pub struct Options {
        /// Also convert sorts of any kind, and comparisons in total order
        sorts: bool,
    }
}

patterns! {
    static SORTS = [sorts::sort::<Lite>, sorts::total_comparison];
}

relit_ir::include_rules!("legalize/elementwise");

patterns! {
    /// They are easier to see once constants are folded.
    static ROUNDINGS = [elementwise::round, elementwise::floor_mod::<Lite>, elementwise::floor_div::<Lite>];
}

patterns! {
    static IDIOMS = [reductions::search::<Lite>, reductions::ranking::<Lite>, reductions::average_pool::<Lite>];
}

patterns! {
    static PATTERNS = [
        ..RULES,
        ..movement::PATTERNS,
        ..windows::PATTERNS,
        gather::row_pieces::<Lite>,
        gather::gather::<Lite>,
        products::dot,
        products::dot_general::<Lite>,
        reductions::reduce::<Lite>,
        select,
        branch,
        repeat,
        custom_call,
    ];
}

patterns! {
    static BROADCASTS = [
        elementwise::absorb_broadcasts::<Lite> [
            tfl::Add, tfl::Sub, tfl::Mul, tfl::Div, tfl::Pow, tfl::Maximum, tfl::Minimum, tfl::LogicalAnd,
            tfl::LogicalOr, tfl::Equal, tfl::NotEqual, tfl::Less, tfl::LessEqual, tfl::Greater, tfl::GreaterEqual
        ],
        elementwise::shrink_constant::<Lite> [
            tfl::Add, tfl::Sub, tfl::Mul, tfl::Div, tfl::Pow, tfl::Maximum, tfl::Minimum
        ],
    ];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    ROUNDINGS.only_where(has_plain_types).apply_greedily(ir, function)?;
    lower::convert(ir, function, &IDIOMS, (&PATTERNS, cx.sorts.then_some(&SORTS)), &BROADCASTS)
}

/// A scalar with the elements of `like`.
fn scalar(number: f64, like: Value, ir: &mut Ir) -> Value {
    let element = like.ty(ir).element();
    arith::Constant::scalar(ir, element, number)
}

fn all_ones(like: Value, ir: &mut Ir) -> Value {
    let element = like.ty(ir).element();
    lower::kit::int::<arith::Constant>(ir, element, -1)
}

/// The polynomial with these coefficients for `x`, its square and so on, by Horner's rule.
fn series(coefficients: &[f64], x: Value, ir: &mut Ir) -> Value {
    let (ty, mut sum) = (x.ty(ir), None);
    for &coefficient in coefficients.iter().rev() {
        let own = scalar(coefficient, x, ir);
        let factor = sum.map_or(own, |higher| tfl::Add::new(higher, own).result(ty).value(ir));
        sum = Some(tfl::Mul::new(x, factor).result(ty).value(ir));
    }
    sum.expect("it has a term")
}

fn shift_right(op: impl View, filling: Filling, operands: [Value; 2], ir: &mut Ir) -> Value {
    let ty = op.op().result_type(ir);
    elementwise::shift::<Lite, tfl::RightShift>(ir, filling, operands, ty)
}

fn scalar_type(like: Value, ir: &Ir) -> Type {
    like.ty(ir).with_shape(&[])
}

fn bools_type(like: Value, ir: &Ir) -> Type {
    like.ty(ir).with_element(Type::i1())
}

/// Only `tfl.select_v2` broadcasts.
fn select(op: mhlo::Select, ir: &mut Ir) -> Rewrite {
    match elementwise::before_broadcasts::<Lite>(*op, ir).as_deref() {
        Some(&[condition, a, b]) => tfl::SelectV2::new(condition, a, b).replace(op, ir),
        _ => tfl::Select::new(op.pred(ir), op.on_true(ir), op.on_false(ir)).replace(op, ir),
    }
}

fn branch(op: mhlo::If, ir: &mut Ir) -> Rewrite {
    regions::hand_over::<Lite>(*op, tfl::If::new(op.pred(ir)), ir)
}

fn repeat(op: mhlo::While, ir: &mut Ir) -> Rewrite {
    regions::hand_over::<Lite>(*op, tfl::While::new(op.operands(ir)).is_stateless(false), ir)
}

/// A call whose target says so is a custom operator, with its configuration as the options.
fn custom_call(op: mhlo::CustomCall, ir: &mut Ir) -> Rewrite {
    let name = op.call_target_name(ir);
    require(name.starts_with("custom_call."))?;
    let options = op.backend_config(ir).map_or(Some(&[][..]), |config| Some(config.as_name()?.as_bytes()))?;
    tfl::Custom::new(op.operands(ir)).custom_code(name).custom_option(tfl::ConstBytes(options)).replace(op, ir)
}
