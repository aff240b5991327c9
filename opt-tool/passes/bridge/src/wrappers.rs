//! Making, reading and changing the ops of `tf_device` that hold others.

use std::iter::repeat_n;

use relit_analysis::placement;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_device::{ClusterFunc, Launch, ParallelExecute, Replicate, Return};
use relit_tensorflow_dialects::tf_type;

use crate::marks::MIRRORED;

/// Puts a launch in the place of `op`, and `op` into it.
pub fn launch_in_place(op: impl View, device: impl Into<Name>, ir: &mut Ir) -> Launch {
    let (op, location) = (op.op(), op.op().location(ir));
    ir.at(Place::Before(op), |ir| {
        ir.set_cursor_location(location);
        placement::launch(&[op], &Vec::from(op.results(ir)), device, ir)
    })
}

/// The launch that holds nothing but `op`.
pub fn launch_of(op: impl View, ir: &Ir) -> Option<Launch> {
    op.op().parent(ir)?.cast::<Launch>(ir).filter(|launch| launch.wrapped_op(ir) == Some(op.op()))
}

/// A copy of `wrapper` just before it, which takes over its region and returns `values`. The caller erases the original.
pub fn returning(wrapper: Op, values: &[Value], ir: &mut Ir) -> Op {
    let copies = wrapper.cast::<Replicate>(ir).map_or(1, |replicate| replicate.replicas(ir));
    let types: Vec<Type> = values.iter().flat_map(|value| repeat_n(value.ty(ir), copies)).collect();
    let body = ir.take_region(wrapper.region(ir, 0));
    ir.set_operands(body.terminator(ir).expect("a wrapper ends in a return"), values);
    ir.cursor_before(wrapper);
    NewOp::like(wrapper, ir).results(types).regions([body]).insert(ir)
}

/// A region for a `tf_device.parallel_execute` that holds just `op`, and returns its results.
pub fn region_around(op: Op, ir: &mut Ir) -> Region {
    let region = ir.new_region();
    let end = Place::End(ir.add_block(region, &[]));
    ir.move_op(op, end);
    ir.at(end, |ir| Return::new(op.results(ir)).insert(ir));
    region
}

/// A `tf_device.parallel_execute` of these regions at the cursor.
pub fn parallel(regions: &[Region], ir: &mut Ir) -> ParallelExecute {
    let returned = regions.iter().filter_map(|region| region.terminator(ir)).flat_map(|end| end.operand_types(ir));
    ParallelExecute::new().results(returned.collect::<Vec<_>>()).regions(regions).insert(ir)
}

/// Each value that a region of `op` returns, in the order of the op's results.
pub fn returned(op: Op, ir: &Ir) -> Vec<Value> {
    op.regions(ir).iter().filter_map(|region| region.terminator(ir)).flat_map(|end| end.operands(ir)).copied().collect()
}

/// The `tf_device.parallel_execute` directly around `op`, or else `op`: what stands for it among the ops around.
pub fn anchor(op: Op, ir: &Ir) -> Op {
    op.parent(ir).filter(|parent| parent.is::<ParallelExecute>(ir)).unwrap_or(op)
}

/// For each result of `op`, the result of its [`anchor`] that it becomes.
pub fn anchor_results(op: Op, ir: &Ir) -> Vec<Option<Value>> {
    let anchor = anchor(op, ir);
    if anchor == op {
        return op.results(ir).iter().copied().map(Some).collect();
    }
    let (region, earlier) = (op.parent_region(ir), anchor.regions(ir).iter());
    let ends = earlier.take_while(|&&other| Some(other) != region).filter_map(|other| other.terminator(ir));
    let offset: usize = ends.map(|end| end.operands(ir).len()).sum();
    let outer = |result: &Value| {
        let operand =
            result.only_use(ir).filter(|operand| Some(operand.user(ir)) == region.and_then(|it| it.terminator(ir)))?;
        Some(anchor.results(ir)[offset + operand.index(ir)])
    };
    op.results(ir).iter().map(outer).collect()
}

/// The function that `cluster` runs, which must have an argument for each operand and a result for each result.
pub fn program_of(cluster: ClusterFunc, ir: &Ir) -> Result<Function, Diagnostic> {
    let fits = |function: &Function| {
        (function.inputs(ir).len(), function.outputs(ir).len()) == (cluster.args(ir).len(), cluster.results(ir).len())
    };
    let function = ir.find_symbol::<Function>(cluster, cluster.func(ir)).filter(fits);
    function.ok_or_else(|| cluster.error(ir, format_args!("does not match the signature of @{}", cluster.func(ir))))
}

/// Whether a compiled program can hold a value of this type.
pub fn fits_xla(ty: Type) -> bool {
    !tf_type::is_string(ty) && !tf_type::is_resource(ty)
}

/// A replicate at the cursor with an empty block. Each of `replicated` has `replicas` values, and `returned` are the
/// types that the caller's `tf_device.return` is to have.
pub fn replicate(
    replicas: usize,
    replicated: &[Vec<Value>],
    packed: &[Value],
    returned: &[Type],
    ir: &mut Ir,
) -> Replicate {
    let results: Vec<Type> = returned.iter().flat_map(|&ty| repeat_n(ty, replicas)).collect();
    let op = Replicate::new(replicated.concat(), packed).n(replicas as i64).results(results).insert(ir);
    let firsts: Vec<Value> = replicated.iter().map(|values| values[0]).chain(packed.iter().copied()).collect();
    ir.add_block(op.body(ir), &ir.types_of(&firsts));
    op
}

/// Adds replicated inputs, each with a value for every replica, and returns their arguments.
pub fn add_replicated_inputs(op: Replicate, inputs: &[Vec<Value>], ir: &mut Ir) -> Vec<Value> {
    let first = op.split_args(ir).0.len();
    op.set_replicated_inputs(ir, &[op.replicated_inputs(ir), &inputs.concat()].concat());
    if let Some(mirrored) = op.read::<Vec<i64>>(ir, MIRRORED) {
        let shifted = |index: i64| if index < first as i64 { index } else { index.saturating_add(inputs.len() as i64) };
        ir.set_attr(op, MIRRORED, Attr::i64_list(&mirrored.into_iter().map(shifted).collect::<Vec<_>>()));
    }
    let (block, location) = (op.body_block(ir), op.location(ir));
    inputs.iter().zip(first..).map(|(values, at)| ir.insert_arg(block, at, values[0].ty(ir), location)).collect()
}

/// The device that `alias` stands for in each replica.
pub fn devices_of(op: Replicate, alias: &str, ir: &Ir) -> Option<Vec<Name>> {
    NamedAttr::find(op.devices(ir)?, alias)?.read()
}
