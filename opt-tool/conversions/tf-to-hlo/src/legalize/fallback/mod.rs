//! What `use-tf2xla-fallback` and `prefer-tf2xla` ask for: results in the form that XLA's kernels give, and a remark on
//! each op that those could not take.

mod bounded;
mod forms;
mod programs;

pub use bounded::with_bounds;
pub use programs::rename_programs;
use relit_core_dialects::builtin::Module;
use relit_ir::{AttrKind, Severity};
use relit_tensorflow_dialects::tf::{
    AddV2, ConcatV2, Const, FusedBatchNorm, FusedBatchNormGrad, FusedBatchNormGradV2, FusedBatchNormGradV3,
    FusedBatchNormV2, FusedBatchNormV3, Identity, IdentityN, LegacyCall, Mod, PartitionedCall, Shape,
    StatefulPartitionedCall, XlaScatter,
};

use super::kit::*;
use super::{all_rules, has_only_numbers, is_ranked};

pub const DEVICES: [&str; 3] = ["XLA_CPU_JIT", "XLA_GPU_JIT", "XLA_TPU_JIT"];

patterns! {
    /// They come before an op's own rule.
    pub static PATTERNS = [..bounded::PATTERNS, ..forms::PRODUCTS];
}

patterns! {
    static FOR_ANY_RANK = [shape_cast];
}

/// All rules for TensorFlow's ops, with those of the fallback.
pub fn rules() -> impl Rewriter {
    ((FOR_ANY_RANK.only_where(has_only_numbers), PATTERNS.only_where(is_ranked)), all_rules())
}

/// What comes before those where XLA's kernels are preferred.
pub fn preferred() -> impl Rewriter {
    (forms::PATTERNS.only_where(is_ranked), &forms::BROADCASTS)
}

/// A cast that only says less or more of a shape.
fn shape_cast(op: Site<tf::Cast>) -> Rewrite {
    let [x] = op.operands();
    require(x.element() == op.result_type().element() && (x.shape().is_none() || op.result_type().rank().is_none()))?;
    finish(op, &[x])
}

/// Whether the op is converted by its own rule even where XLA's kernels are preferred.
fn has_own_rule(op: Op, ir: &Ir) -> bool {
    #[rustfmt::skip]
    let kinds = [
        AddV2::DEF, ConcatV2::DEF, Const::DEF, FusedBatchNorm::DEF, FusedBatchNormGrad::DEF, FusedBatchNormGradV2::DEF,
        FusedBatchNormGradV3::DEF, FusedBatchNormV2::DEF, FusedBatchNormV3::DEF, Identity::DEF, IdentityN::DEF,
        LegacyCall::DEF, Mod::DEF, PartitionedCall::DEF, Shape::DEF, StatefulPartitionedCall::DEF, XlaScatter::DEF,
    ];
    kinds.contains(&op.def(ir)) || !op.regions(ir).is_empty() || op.is::<tf::Cast>(ir)
}

fn names_functions(op: Op, ir: &Ir) -> bool {
    let is_symbol = |value: Attr| matches!(value.kind(), AttrKind::SymbolRef { .. });
    let has_symbol =
        |value: Attr| is_symbol(value) || value.as_array().is_some_and(|all| all.iter().copied().any(is_symbol));
    op.attrs(ir).iter().any(|attr| has_symbol(attr.value))
}

/// Why XLA's kernels could not take a TensorFlow op for which `rules` has a pattern, or that names functions.
pub fn objection(op: Op, rules: &impl Rewriter, ir: &Ir) -> Option<String> {
    require(tf::is_tf_op(op, ir) && !has_own_rule(op, ir))?;
    let names_functions = names_functions(op, ir);
    require(names_functions || rules.may_match(op.def(ir)))?;
    if let Some(ty) = op.operand_types(ir).into_iter().find(|ty| ty.element().as_element().is_none()) {
        return Some(format!("skipping legalization due to unsupported type '{ty}'"));
    }
    let is_known =
        |&&value: &&Value| value.ty(ir).has_static_shape() || !names_functions && bounded::source(value, ir).is_some();
    if let Some(operand) = op.operands(ir).iter().find(|operand| !is_known(operand)) {
        return Some(format!("lowering requires bounded tensor operands '{}'", operand.ty(ir)));
    }
    names_functions.then(|| "ops with symbol references are not supported".to_owned())
}

/// The first operand that gives sizes or axes, and is no constant.
fn missing_constant(op: Op, ir: &Ir) -> Option<usize> {
    let needed = match op.def(ir) {
        def if def == tf::XlaPad::DEF => 2..5,
        def if [tf::RandomUniform::DEF, tf::RandomStandardNormal::DEF, tf::RandomUniformInt::DEF].contains(&def) => {
            0..1
        }
        def if [tf::TruncatedNormal::DEF, tf::ParameterizedTruncatedNormal::DEF].contains(&def) => 0..1,
        def if [tf::MirrorPad::DEF, tf::SparseToDense::DEF, tf::Transpose::DEF, tf::ReverseV2::DEF].contains(&def) => {
            1..2
        }
        _ if op.is::<tf::Reducing>(ir) => 1..2,
        _ => return None,
    };
    needed.into_iter().find(|&index| op.operand(ir, index).constant(ir).is_none())
}

/// Says why ops are left. The wording is TensorFlow's, which tests expect.
pub fn remark_on_leftovers(module: Module, rules: &impl Rewriter, ir: &Ir) {
    for op in module.walk_preorder::<Op>(ir) {
        let needs_constant = || {
            let (index, name, kind) = (missing_constant(op, ir)?, op.name(ir), op.def(ir).mnemonic());
            let cause = format!("Input {index} to node `{name}` with op {kind} must be a compile-time constant.");
            Some(format!("compilation to HLO failed: INVALID_ARGUMENT: {cause}"))
        };
        if let Some(reason) = objection(op, rules, ir).or_else(needs_constant) {
            ir.report(Diagnostic::new(Severity::Remark, op.location(ir), reason));
        }
    }
}
