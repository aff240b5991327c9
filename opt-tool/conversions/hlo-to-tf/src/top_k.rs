//! The custom call by which XLA knows an approximate top-k.

use relit_hlo::mhlo;
use relit_hlo::stablehlo::ComparisonDirection;
use relit_hlo_lowering::matchers::reduction::first_key_order;
use relit_hlo_lowering::matchers::values::{counts_along, dims};
use relit_ir::tensor::shape;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Its operands are the keys, their positions, and a start for each. Its comparator says which end is wanted.
pub fn approximate(op: mhlo::CustomCall, ir: &mut Ir) -> Rewrite {
    require(op.call_target_name(ir) == "ApproxTopK")?;
    let (&[keys, positions, _, _], config) = (op.operands(ir), op.backend_config(ir)?) else { return None };
    let element = keys.ty(ir).element();
    require(element.is_float() && element != Type::f64() && dims(keys, ir) == dims(positions, ir))?;
    require(op.result_types(ir).iter().map(|ty| ty.element()).eq([element, Type::i32()]))?;
    let number = |name: &str| config.get(name)?.as_i64();
    let axis = shape::axis(number("reduction_dim")?, dims(keys, ir).len())?;
    require(
        counts_along(positions, axis, ir)
            || upstream_fault!(ir, "approximate-top-k", "what goes with the keys of a top-k becomes their positions"),
    )?;
    let [comparator] = op.called_computations(ir)[..] else { return None };
    let is_max = match first_key_order(ir.find_symbol::<Function>(op, comparator)?.body(ir), ir)? {
        ComparisonDirection::Gt => true,
        ComparisonDirection::Lt => false,
        _ => return None,
    };
    tf::ApproxTopK::new(keys)
        .k(number("top_k").filter(|&k| k >= 0)?)
        .reduction_dimension(axis as i64)
        .reduction_input_size_override(number("reduction_input_size_override")?)
        .recall_target(config.get("recall_target")?.as_f64()?)
        .aggregate_to_topk(config.get("aggregate_to_topk")?.as_bool()?)
        .is_max_k(is_max)
        .replace(op, ir)
}
