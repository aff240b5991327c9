//! Spells out each op that uses or updates a variable as reads, arithmetic on plain tensors, and assignments.

mod optimizers;
mod random_state;
mod update;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::formula::Site;
use relit_tensorflow_dialects::tf_type::DataType;

use self::update::{update, value_type};
use super::{assign, held_type, read};

pub static PASS: Pass =
    pass!("tf-device-decompose-resource-ops", "Spell out variable updates as reads, arithmetic and writes", run);

patterns! {
    pub static PATTERNS = [
        ..optimizers::PATTERNS,
        assign_add,
        assign_sub,
        scatter [tf::ResourceScatterAdd, tf::ResourceScatterUpdate],
        gather,
        variable_shape,
        drop_ordering_tokens,
        random_state::read_and_skip,
    ];
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    PATTERNS.apply_greedily(ir, function)
}

/// An increment may be declared on any type, but only numbers can be added.
fn is_number(increment: Value, ir: &Ir) -> bool {
    DataType::of(increment.ty(ir).element()).is_some_and(|ty| ty.is_number())
}

fn assign_add(op: Site<tf::AssignAddVariableOp>) -> Rewrite {
    require(op.read(|op, ir| is_number(op.value(ir), ir)))?;
    update(op, |f, [var, x]| f.store(var, f.load(var) + x))
}

fn assign_sub(op: Site<tf::AssignSubVariableOp>) -> Rewrite {
    require(op.read(|op, ir| is_number(op.value(ir), ir)))?;
    update(op, |f, [var, x]| f.store(var, f.load(var) - x))
}

/// Scatters into the variable's value. Each index becomes a coordinate of length 1.
fn scatter(op: Op, ir: &mut Ir) -> Rewrite {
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
    let coordinates = tf::ExpandDims::new(indices, last_axis).result(expanded).value(ir);
    let new = if op.is::<tf::ResourceScatterAdd>(ir) {
        tf::TensorScatterAdd::new(old, coordinates, updates).bad_indices_policy("").result(ty).value(ir)
    } else {
        tf::TensorScatterUpdate::new(old, coordinates, updates).bad_indices_policy("").result(ty).value(ir)
    };
    assign(ir, resource, new);
    ir.erase(op)
}

/// Gathers from the variable's value, along the first axis after the batch.
fn gather(op: tf::ResourceGather, ir: &mut Ir) -> Rewrite {
    const OUTSIDE_COMPILATION: &str = "_xla_outside_compilation";
    let (resource, batch_dims) = (op.resource(ir), op.batch_dims(ir));
    let value = read(ir, resource, value_type(resource.ty(ir), op.result_type(ir).element()));
    let axis = tf::constant(ir, Attr::i64(batch_dims));
    let gather = tf::GatherV2::new(value, op.indices(ir), axis).batch_dims(batch_dims);
    gather
        .given(op.attr(ir, OUTSIDE_COMPILATION), |gather, mark| gather.annotate(OUTSIDE_COMPILATION, mark))
        .replace(op, ir)
}

/// A variable's shape is that of its value.
fn variable_shape(op: tf::VariableShape, ir: &mut Ir) -> Rewrite {
    let value = read(ir, op.input(ir), held_type(op.input(ir), ir)?);
    tf::Shape::new(value).replace(op, ir)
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
