//! Turns `mhlo` ops, and those of `chlo` that broadcast, back into TensorFlow's. An op stays if it has no counterpart.
//!
//! This crate may depend on `ir`, `rewrite`, `hlo-lowering`, and the core, HLO and TensorFlow dialects.

mod convolutions;
mod movement;
mod pools;
mod target;
mod top_k;

use relit_core_dialects::func::Func;
use relit_hlo::{chlo, mhlo};
use relit_hlo_lowering::lower::elementwise::Filling;
use relit_hlo_lowering::lower::kit::{convert, finish, int};
use relit_hlo_lowering::lower::{self, elementwise, products, reductions, regions, sorts};
use relit_hlo_lowering::matchers::values::{dims, is_plain_comparison};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use target::TensorFlow;

pub static PASS: Pass<Options> = pass!("tf-legalize-hlo", "Convert mhlo ops to TensorFlow's", run);

pub static PASSES: &[&AnyPass] = &[&PASS];

options! {
    pub struct Options {
        /// Also convert sorts of any kind, and comparisons in total order
        sorts: bool,
    }
}

patterns! {
    static SORTS = [sorts::sort::<TensorFlow>, sorts::total_comparison];
}

relit_ir::include_rules!("elementwise");

patterns! {
    static IDIOMS = [
        elementwise::round,
        elementwise::floor_mod::<TensorFlow>,
        elementwise::floor_div::<TensorFlow>,
        reductions::search::<TensorFlow>,
        reductions::ranking::<TensorFlow>,
        reductions::average_pool::<TensorFlow>,
        top_k::approximate,
    ];
}

patterns! {
    static PATTERNS = [
        ..RULES,
        ..convolutions::PATTERNS,
        ..movement::PATTERNS,
        pools::running_total,
        pools::max_pool,
        products::dot,
        products::dot_general::<TensorFlow>,
        reductions::reduce::<TensorFlow>,
        regions::case_as_if,
        regions::drop_barrier,
        regions::drop_shape_assertion,
        count_ones,
        select,
        branch,
        repeat,
    ];
}

patterns! {
    static BROADCASTS = [
        elementwise::absorb_broadcasts::<TensorFlow> [
            tf::AddV2, tf::Sub, tf::Mul, tf::Div, tf::Pow, tf::Atan2, tf::Maximum, tf::Minimum, tf::LeftShift,
            tf::RightShift, tf::BitwiseAnd, tf::BitwiseOr, tf::BitwiseXor, tf::LogicalAnd, tf::LogicalOr, tf::Equal,
            tf::NotEqual, tf::Less, tf::LessEqual, tf::Greater, tf::GreaterEqual
        ],
    ];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    lower::convert(ir, function, &IDIOMS, (&PATTERNS, cx.sorts.then_some(&SORTS)), &BROADCASTS)
}

/// Whether an op broadcasts as NumPy does, if at all.
fn aligns_last_axes(op: impl View, ir: &Ir) -> bool {
    op.op().cast(ir).is_none_or(|op| chlo::unusual_axes(op, ir).is_none())
}

fn all_ones(like: Value, ir: &mut Ir) -> Value {
    let element = like.ty(ir).element();
    int::<tf::Const>(ir, element, -1)
}

/// TensorFlow gives the count as a byte.
fn count_ones(op: mhlo::Popcnt, ir: &mut Ir) -> Rewrite {
    let (ty, byte) = (op.result_type(ir), Type::integer(8, relit_ir::Sign::Unsigned));
    let counts = tf::PopulationCount::new(op.operand(ir)).result(ty.with_element(byte)).value(ir);
    let result = convert(ir, counts, ty.element());
    finish(op, result, ir)
}

/// Only `tf.SelectV2` broadcasts.
fn select(op: mhlo::Select, ir: &mut Ir) -> Rewrite {
    match elementwise::before_broadcasts::<TensorFlow>(*op, ir).as_deref() {
        Some(&[condition, a, b]) => tf::SelectV2::new(condition, a, b).replace(op, ir),
        _ => tf::Select::new(op.pred(ir), op.on_true(ir), op.on_false(ir)).replace(op, ir),
    }
}

fn branch(op: mhlo::If, ir: &mut Ir) -> Rewrite {
    require(dims(op.pred(ir), ir).is_empty())?;
    regions::hand_over::<TensorFlow>(*op, tf::IfRegion::new(op.pred(ir)).is_stateless(false), ir)
}

fn repeat(op: mhlo::While, ir: &mut Ir) -> Rewrite {
    const DEFAULT_PARALLELISM: i64 = 10;
    let new = tf::WhileRegion::new(op.operands(ir)).is_stateless(false).parallel_iterations(DEFAULT_PARALLELISM);
    regions::hand_over::<TensorFlow>(*op, new, ir)
}
