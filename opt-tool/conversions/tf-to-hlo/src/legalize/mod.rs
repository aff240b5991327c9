//! TensorFlow's ops as those of HLO. Each rule is written once, in `stablehlo` and `chlo`; `mhlo` is a last step.
//! An op stays if it has no rule, or if its rule needs a rank, a size or a constant that is not known.

mod activations;
mod arithmetic;
mod batch_norm;
mod control_flow;
mod convolutions;
mod diagonals;
mod fallback;
mod further;
mod images;
mod indexing;
pub(crate) mod kit;
mod movement;
mod pools;
mod products;
mod reductions;
mod slices;
mod spectra;
mod transfers;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::tensor;
use relit_hlo::stablehlo::ComparisonType;
use relit_hlo::{chlo, mhlo, stablehlo, twins};
use relit_ir::Severity;
use relit_rewrite::conversion::{Conversion, Legality};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tf_lowering::{composite, einsum};

pub static TO_MHLO: Pass<Options> =
    pass!("xla-legalize-tf-ops", "Convert TensorFlow ops to mhlo, but for tf.XlaCallModule", to_mhlo);
pub static FOR_LITE: Pass<LiteOptions> = pass!("tf-mhlo", "Convert TensorFlow ops to mhlo, but for some", for_lite);
pub static TO_STABLEHLO: Pass<LiteOptions> =
    pass!("tf-legalize-to-stablehlo", "Convert TensorFlow ops to stablehlo and shape ops", to_stablehlo);

options! {
    pub struct Options {
        /// Lower chlo too, and so leave ops without a rank
        legalize_chlo: bool = true,
        /// The device for the fallback: XLA_CPU_JIT, XLA_GPU_JIT or XLA_TPU_JIT
        device_type: String,
        /// Also convert the ops that TensorFlow leaves to XLA's kernels
        use_tf2xla_fallback: bool,
        /// With the fallback, give all ops the form of XLA's kernels, and leave those that they could not take
        prefer_tf2xla: bool,
    }
}

impl Options {
    pub fn has_fallback(&self) -> bool {
        self.use_tf2xla_fallback && fallback::DEVICES.contains(&&*self.device_type)
    }

    /// Why the fallback is off, although an option asks for it.
    fn complaint(&self) -> Option<String> {
        let (device, known) = (&self.device_type, fallback::DEVICES.join(", "));
        match (self.use_tf2xla_fallback, self.prefer_tf2xla) {
            _ if self.has_fallback() => None,
            (true, _) => {
                Some(format!("use-tf2xla-fallback has no effect with device-type='{device}'; give one of {known}"))
            }
            (false, true) => Some("prefer-tf2xla has no effect without use-tf2xla-fallback".to_owned()),
            (false, false) => None,
        }
    }
}

options! {
    pub struct LiteOptions {
        /// Leave fake quantization
        skip_quantization_ops: bool,
        /// Leave resizing
        skip_resize: bool,
        /// Leave partitioned calls
        skip_partitioned_calls: bool,
    }
}

patterns! {
    /// They ask nothing of ranks.
    static FOR_ANY_RANK = [..control_flow::CALLS, ..movement::FOR_ANY_RANK];
}

patterns! {
    static FOR_RANKED = [
        ..activations::PATTERNS,
        ..arithmetic::RULES,
        ..arithmetic::PATTERNS,
        ..batch_norm::PATTERNS,
        ..control_flow::PATTERNS,
        ..convolutions::PATTERNS,
        ..diagonals::PATTERNS,
        ..images::PATTERNS,
        ..indexing::PATTERNS,
        ..movement::PATTERNS,
        ..pools::PATTERNS,
        ..products::PATTERNS,
        ..reductions::PATTERNS,
        ..slices::PATTERNS,
        ..spectra::PATTERNS,
        ..transfers::PATTERNS,
    ];
}

patterns! {
    /// What XLA computes by itself.
    static NATIVE = [erf];
}

patterns! {
    /// They keep to the ops of `stablehlo` that are not deprecated.
    static PORTABLE = [..einsum::PATTERNS, ..products::PORTABLE, arithmetic::select_unchecked, shape_cast];
}

fn shape_cast(op: tensor::Cast, ir: &mut Ir) -> Rewrite {
    require(op.result_type(ir).element() != Type::index())?;
    stablehlo::Convert::new(op.operand(ir, 0)).replace(op, ir)
}

fn erf(op: chlo::Erf, ir: &mut Ir) -> Rewrite {
    mhlo::Erf::new(op.operand(ir)).replace(op, ir)
}

fn rules() -> impl Rewriter {
    // Composite ops are broken up only if they have no rule of their own.
    (FOR_ANY_RANK.only_where(has_only_numbers), (&FOR_RANKED, composite::patterns()).only_where(is_ranked))
}

fn all_rules() -> impl Rewriter {
    (rules(), further::PATTERNS.only_where(is_ranked))
}

fn chlo_for_xla() -> impl Rewriter {
    (NATIVE.only_where(is_ranked), &chlo::LOWERINGS)
}

fn has_only_numbers(op: Op, ir: &Ir) -> bool {
    let is_numeric = |ty: Type| ty.is_tensor() && ty.element().as_element().is_some();
    op.operands(ir).iter().chain(op.results(ir)).all(|value| is_numeric(value.ty(ir)))
}

/// Later results may be reserved space, of which nothing is known.
fn is_ranked(op: Op, ir: &Ir) -> bool {
    let mut values = op.operands(ir).iter().chain(op.results(ir).first());
    has_only_numbers(op, ir) && values.all(|value| value.ty(ir).is_ranked_tensor())
}

fn legalize(ir: &mut Ir, module: Module, patterns: impl Rewriter, is_kept: impl Fn(Op, &Ir) -> bool) -> Verdict {
    let legality = |op: Op, ir: &Ir| match op.dialect_name(ir) {
        "tf" | "chlo" | "arith" if !is_kept(op, ir) => Legality::Unknown,
        "tensor" if op.is::<tensor::Cast>(ir) && is_ranked(op, ir) => Legality::Unknown,
        _ => Legality::Legal,
    };
    Conversion::new(legality).apply(ir, module, patterns)
}

fn to_stablehlo(module: Module, ir: &mut Ir, cx: &PassContext<LiteOptions>) -> Verdict {
    legalize(ir, module, (PORTABLE.only_where(is_ranked), (all_rules(), &chlo::LOWERINGS)), |op, ir| cx.skips(op, ir))
}

fn to_mhlo(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    if let Some(complaint) = cx.complaint() {
        ir.report(Diagnostic::new(Severity::Warning, module.location(ir), complaint));
    }
    let is_preferred = cx.has_fallback() && cx.prefer_tf2xla;
    let keeps_chlo = |op: Op, ir: &Ir| !cx.legalize_chlo && op.dialect_name(ir) == "chlo";
    let chlo = cx.legalize_chlo.then(chlo_for_xla);
    let unranked = (!cx.legalize_chlo || is_preferred).then(|| arithmetic::RULES.only_where(has_only_numbers));
    if is_preferred {
        let known = (all_rules(), &fallback::PATTERNS);
        let patterns = ((fallback::preferred(), fallback::rules()), (unranked, chlo));
        legalize(ir, module, patterns, |op, ir| fallback::objection(op, &known, ir).is_some())?;
        fallback::remark_on_leftovers(module, &known, ir);
    } else if cx.has_fallback() {
        legalize(ir, module, (fallback::rules(), (unranked, chlo)), keeps_chlo)?;
    } else {
        legalize(ir, module, (rules(), (unranked, chlo)), keeps_chlo)?;
    }
    if cx.has_fallback() {
        fallback::rename_programs(module, ir);
    }
    let first_new = ir.op_capacity();
    twins::to_mhlo(ir, module)?;
    for op in ir.ops_since(first_new).collect::<Vec<_>>() {
        spell_defaults(op, ir);
    }
    Ok(())
}

/// TensorFlow's pass spells out the precision of a product, and not the defaults of comparisons and gathers.
fn spell_defaults(op: Op, ir: &mut Ir) {
    if op.is::<mhlo::Compare>(ir) && op.read(ir, "compare_type") == Some(ComparisonType::Notype) {
        ir.remove_attr(op, "compare_type");
    }
    if op.cast::<mhlo::Gather>(ir).is_some_and(|gather| !gather.indices_are_sorted(ir)) {
        ir.remove_attr(op, "indices_are_sorted");
    }
    if (op.is::<mhlo::Dot>(ir) || op.is::<mhlo::DotGeneral>(ir)) && !op.has_attr(ir, "precision_config") {
        ir.set_attr(op, "precision_config", Attr::array([mhlo::Precision::Default; 2]));
    }
}

impl LiteOptions {
    fn skips(&self, op: Op, ir: &Ir) -> bool {
        let is_resize = op.is::<tf::ResizeBilinear>(ir) || op.is::<tf::ResizeNearestNeighbor>(ir);
        let is_call = op.is::<tf::PartitionedCall>(ir) || op.is::<tf::StatefulPartitionedCall>(ir);
        self.skip_quantization_ops && op.name(ir).starts_with("tf.FakeQuant")
            || self.skip_resize && is_resize
            || self.skip_partitioned_calls && is_call
    }
}

fn for_lite(module: Module, ir: &mut Ir, cx: &PassContext<LiteOptions>) -> Verdict {
    legalize(ir, module, (all_rules(), chlo_for_xla()), |op, ir| cx.skips(op, ir))?;
    twins::to_mhlo(ir, module)
}
