//! Ops that have a simpler form. Most rules are those of `mhlo`.

use relit_hlo::simplify::*;
use relit_hlo::stablehlo::*;
use relit_hlo::twins;
use relit_ir::tensor::BinaryOp;

use super::*;

/// Hints that a framework gives to the compiler of an op.
const FRONTEND_ATTRIBUTES: &str = "mhlo.frontend_attributes";

patterns! {
    pub static PATTERNS for Options = [
        empty_tensors { benefit: 1 },

        // Arithmetic
        constant_last,
        compared_constant_last,
        plus_zero = |options: &Options, op: Add, ir: &mut Ir| with_identity(options, *op, ir, BinaryOp::Add, 0),
        times_one = |options: &Options, op: Multiply, ir: &mut Ir| with_identity(options, *op, ir, BinaryOp::Mul, 1),
        times_zero,
        trivial_difference,
        settled_and = folding!(And, arithmetic::bitwise, BinaryOp::And),
        settled_or = folding!(Or, arithmetic::bitwise, BinaryOp::Or),
        settled_comparison = folding!(Compare, arithmetic::compare),
        settled_choice = folding!(Select, arithmetic::select),
        choice_of_constants,
        same_type,
        rejoined_parts = folding!(Complex, arithmetic::rejoined_parts),
        real_part = folding!(Real, arithmetic::complex_part, 0),
        imaginary_part = folding!(Imag, arithmetic::complex_part, 1),

        // Shapes
        single_step_iota = folding!(Iota, shapes::single_step_iota),
        trivial_broadcast,
        shapes::simpler_broadcast,
        trivial_reshape = folding!(Reshape, shapes::reshape),
        trivial_transpose = folding!(Transpose, shapes::transpose),
        dimension_size = folding!(GetDimensionSize, shapes::get_dimension_size),
        ..stablehlo_rules::RULES,

        // Slices
        trivial_concatenation = folding!(Concatenate, slices::concatenate),
        slices::without_empty_inputs,
        slices::only_input,
        slices::nested_concatenation,
        trivial_slice = folding!(Slice, slices::slice),
        slices::slice_of_concatenation,
        slices::constant_starts,
        trivial_update = folding!(DynamicUpdateSlice, slices::trivial_update),
        trivial_padding = folding!(Pad, slices::pad),
        slices::gather_as_slice,

        // Shapes that are operands
        dynamic::static_iota,
        dynamic::iota_as_broadcast,
        dynamic::broadcast_to_own_shape,
        dynamic::double_broadcast,
        dynamic::static_broadcast,
        dynamic::broadcast_without_expansion,
        dynamic::static_reshape,
        dynamic::reshape_of_same_shape,
        dynamic::double_reshape,
        dynamic::broadcast_of_reshape,
        dynamic::shape_of_reshape,
        dynamic::static_slice,
        dynamic::slice_of_known_size,
        dynamic::static_pad,
        dynamic::static_gather,

        // Regions, tuples and calls
        settled_reduction = folding!(Reduce, regions::reduce),
        regions::reduction_of_nothing,
        reductions::along_no_axis,
        reductions::unused_results,
        regions::unused_sort_inputs,
        regions::explicit_sort_axis,
        regions::invariant_loop_values,
        member_of_tuple = folding!(GetTupleElement, regions::member_of_tuple),
        regions::repacked_tuple,
        typed_backend_config,
    ];
}

/// An empty tensor of static shape is a constant, whether a pure op takes it or makes it.
fn empty_tensors(op: Op, ir: &mut Ir) -> Rewrite {
    let is_empty = |value: &&Value| {
        let ty = value.ty(ir);
        ty.element_count() == Some(0) && ty.element().as_element().is_some() && value.constant(ir).is_none()
    };
    let values = op.results(ir).iter().filter(|result| !result.is_unused(ir)).chain(op.operands(ir));
    let empty = *values.into_iter().find(is_empty)?;
    require(twins::is_stablehlo(op, ir) && !op.has(ir, Flags::TERMINATOR) && op.is_effect_free(ir))?;
    let (constant, is_own) =
        (Constant::of(Dense::from_bytes(empty.ty(ir), Vec::new())).value(ir), empty.defining_op(ir) == Some(op));
    ir.replace_uses_if(empty, constant, |operand, ir| is_own || operand.user(ir) == op);
    Some(())
}

/// Whether only the first of two operands is a constant.
fn has_constant_first(op: Op, ir: &Ir) -> Option<[Value; 2]> {
    let &[lhs, rhs] = op.operands(ir) else { return None };
    (lhs.constant(ir).is_some() && rhs.constant(ir).is_none()).then_some([lhs, rhs])
}

fn constant_last(op: Commutes, ir: &mut Ir) -> Rewrite {
    let [constant, other] = has_constant_first(op.op(), ir)?;
    ir.set_operands(op, [other, constant]);
    Some(())
}

fn compared_constant_last(op: Compare, ir: &mut Ir) -> Rewrite {
    use ComparisonDirection::*;
    let [constant, other] = has_constant_first(*op, ir)?;
    let mirrored = match op.comparison_direction(ir) {
        Ge => Le,
        Gt => Lt,
        Le => Ge,
        Lt => Gt,
        symmetric @ (Eq | Ne) => symmetric,
    };
    ir.set_operands(op, [other, constant]);
    op.set_comparison_direction(ir, mirrored);
    Some(())
}

/// An operation with its identity is its other operand, whose op takes over its hints.
fn with_identity(options: &Options, op: Op, ir: &mut Ir, operator: BinaryOp, identity: i64) -> Rewrite {
    let hints = op.attr(ir, FRONTEND_ATTRIBUTES).and_then(Attr::as_dictionary);
    let heir = op.operands(ir).iter().find(|operand| operand.constant(ir).is_none()).and_then(|it| it.defining_op(ir));
    options.fold(op, ir, |op, constants, ir| arithmetic::with_identity(op, constants, ir, operator, identity))?;
    if let Some((heir, hints)) = heir.zip(hints) {
        let own = heir.attr(ir, FRONTEND_ATTRIBUTES).filter(|own| own.as_dictionary().is_some());
        let add = |all: Attr, hint: &NamedAttr| all.with_entry(hint.name.as_str(), Some(hint.value));
        ir.set_attr(heir, FRONTEND_ATTRIBUTES, hints.iter().fold(own.unwrap_or(Attr::dictionary([])), add));
    }
    Some(())
}

/// Whether a value is a splat of zeros that stand for zero, as quantized ones need not.
fn is_zero(value: Value, ir: &Ir) -> bool {
    let zeros = splat_of(value.constant(ir)).filter(|splat| splat.ty() == value.ty(ir));
    zeros.is_some_and(|zeros| zeros.bytes().iter().all(|&byte| byte == 0))
}

/// `x * 0` is 0 for integers. Floats have NaN.
fn times_zero(op: Multiply, ir: &mut Ir) -> Rewrite {
    require(op.result_type(ir).element().is_integer() && is_zero(op.rhs(ir), ir))?;
    replace_with_conversion(op, op.rhs(ir), ir)
}

/// `x - 0` is `x`, and `x - x` is 0 for integers.
fn trivial_difference(op: Subtract, ir: &mut Ir) -> Rewrite {
    let ty = op.result_type(ir);
    if is_zero(op.rhs(ir), ir) {
        return replace_with_conversion(op, op.lhs(ir), ir);
    }
    require(op.lhs(ir) == op.rhs(ir) && ty.element().is_integer() && ty.has_static_shape())?;
    let zero = Constant::splat(ir, ty, 0.0);
    ir.replace(op, [zero])
}

fn choice_of_constants(options: &Options, op: Select, ir: &mut Ir) -> Rewrite {
    options.fold(*op, ir, |op, known, ir| constants::evaluate(op, known, ir, options.fold_op_element_limit))
}

/// Broadcasts of splats are left to the folder.
fn trivial_broadcast(options: &Options, op: BroadcastInDim, ir: &mut Ir) -> Rewrite {
    options.fold(op, ir, |op, _, ir| shapes::broadcast_in_dim(op, &[None], ir))
}

fn same_type(op: Convert, ir: &mut Ir) -> Rewrite {
    require(op.operand(ir).ty(ir) == op.result_type(ir))?;
    ir.replace(op, [op.operand(ir)])
}

/// A dictionary that was smuggled past older versions as `mhlo.backend_config` is the call's own, typed configuration.
fn typed_backend_config(op: CustomCall, ir: &mut Ir) -> Rewrite {
    const SMUGGLED: &str = "mhlo.backend_config";
    let config = op.attr(ir, SMUGGLED).filter(|config| config.as_dictionary().is_some())?;
    require(op.backend_config(ir).is_none_or(|own| own.as_str() == Some("")))?;
    ir.remove_attr(op, SMUGGLED);
    op.set_backend_config(ir, config);
    op.set_api_version(ir, ApiVersion::ApiVersionTypedFfi);
    Some(())
}
