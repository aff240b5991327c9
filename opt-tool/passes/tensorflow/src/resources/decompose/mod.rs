//! Spells out each op that uses or updates a variable as reads, arithmetic on plain tensors, and assignments.

mod optimizers;
mod random_state;
mod update;

use relit_core_dialects::func::Func;
use relit_ir::OpDef;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::DataType;

use self::update::{update, value_type};
use super::{assign, held_type, read};
use crate::formula::apply;

pub static PASS: Pass =
    pass!("tf-device-decompose-resource-ops", "Spell out variable updates as reads, arithmetic and writes", run);

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    patterns().apply_greedily(ir, function);
    Ok(())
}

pub(super) fn patterns() -> Patterns<'static> {
    optimizers::patterns()
        .with(|op: tf::AssignAddVariableOp, ir| {
            update(of_numbers(op, ir)?, ir, |f, [var, x]| f.store(var, f.load(var) + x))
        })
        .with(|op: tf::AssignSubVariableOp, ir| {
            update(of_numbers(op, ir)?, ir, |f, [var, x]| f.store(var, f.load(var) - x))
        })
        .with(|op: tf::ResourceScatterAdd, ir| scatter(*op, tf::TensorScatterAdd::DEF, ir))
        .with(|op: tf::ResourceScatterUpdate, ir| scatter(*op, tf::TensorScatterUpdate::DEF, ir))
        .with(gather)
        .with(variable_shape)
        .with(drop_ordering_tokens)
        .with_root(tf::RngReadAndSkip::DEF, |op, ir| apply(random_state::read_and_skip, op, ir))
}

/// An increment may be declared on any type, but only numbers can be added.
fn of_numbers<V: View>(op: V, ir: &Ir) -> Option<V> {
    DataType::of(op.op().operand(ir, 1).ty(ir).element())?.is_number().then_some(op)
}

/// Scatters into the variable's value. Each index becomes a coordinate of length 1.
fn scatter(op: Op, kind: &'static OpDef, ir: &mut Ir) -> Rewrite {
    let &[resource, indices, updates] = op.operands(ir) else { return None };
    require(
        updates.ty(ir).rank() != Some(0)
            || upstream_fault!(
                ir,
                "scalar-scatter",
                "A scalar update of a variable goes to an op on tensors, which does not spread it"
            ),
    )?;
    let ty = value_type(resource.ty(ir), updates.ty(ir).element());
    let last_axis = tf::splat(Type::tensor(&[], indices.ty(ir).element()), -1)?;
    let old = read(ir, resource, ty);
    let last_axis = tf::constant(ir, last_axis);
    let shape = indices.ty(ir).shape().map(|shape| [shape, &[1]].concat());
    let expanded = Type::tensor_of(shape.as_deref(), indices.ty(ir).element());
    let coordinates = tf::ExpandDims::build().operands([indices, last_axis]).result(expanded).value(ir);
    let new = NewOp::new(kind).operands([old, coordinates, updates]).attr("bad_indices_policy", "");
    let new = new.result(ty).value(ir);
    assign(ir, resource, new);
    ir.erase(op)
}

/// Gathers from the variable's value, along the first axis after the batch.
fn gather(op: tf::ResourceGather, ir: &mut Ir) -> Rewrite {
    const OUTSIDE_COMPILATION: &str = "_xla_outside_compilation";
    let (resource, batch_dims) = (op.resource(ir), op.attr_or_default(ir, "batch_dims")?);
    let value = read(ir, resource, value_type(resource.ty(ir), op.result_type(ir).element()));
    let axis = tf::constant(ir, batch_dims);
    let gather = tf::GatherV2::build().operands([value, op.indices(ir), axis]).attr("batch_dims", batch_dims);
    gather.optional_attr(OUTSIDE_COMPILATION, op.attr(ir, OUTSIDE_COMPILATION)).replace(op, ir)
}

/// A variable's shape is that of its value.
fn variable_shape(op: tf::VariableShape, ir: &mut Ir) -> Rewrite {
    let value = read(ir, op.input(ir), held_type(op.input(ir), ir)?);
    tf::Shape::build().operand(value).replace(op, ir)
}

/// A compiled cluster orders its collectives itself, so they need no resources for that.
fn drop_ordering_tokens(op: tf::CollectiveReduceV2, ir: &mut Ir) -> Rewrite {
    let tokens = op.ordering_token(ir).len();
    let kept = op.operands(ir).len() - tokens;
    require(tokens > 0)?;
    let attrs = tf::attrs_with_defaults(*op, ir);
    ir.add_attrs(op, attrs);
    ir.erase_operands(op, |index| index >= kept);
    Some(())
}
