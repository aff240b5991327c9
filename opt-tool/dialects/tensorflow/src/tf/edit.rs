//! Changes to TensorFlow's functions and control flow that several passes make.

use relit_ir::def::OPERAND_SEGMENTS;
use relit_rewrite::prelude::*;

use crate::tf;

/// `new`, or a cast of it at the cursor if some user of `old` needs the exact type.
pub fn standing_for(old: Value, new: Value, ir: &mut Ir) -> Value {
    if tf::can_stand_for(ir, old, new) { new } else { tf::cast(ir, new, old.ty(ir)) }
}

/// Erases operands, and keeps the sizes of the op's groups right.
pub fn erase_operands(op: Op, ir: &mut Ir, unwanted: impl Fn(usize) -> bool) {
    if op.has(ir, Flags::OPERAND_SEGMENTS) {
        let size = |group| op.operand_range(ir, group).filter(|&index| !unwanted(index)).count() as i64;
        ir.set_attr(op, OPERAND_SEGMENTS, Attr::int_array(Type::i32(), (0..op.def(ir).operands.len()).map(size)));
    }
    ir.erase_operands(op, unwanted);
}

/// Stops a loop from carrying some values. Nothing but the loop's own yields may use them.
pub fn erase_carried(op: tf::WhileRegion, ir: &mut Ir, unwanted: impl Fn(usize) -> bool) {
    ir.erase_operands(op.body_yield(ir), &unwanted);
    // After the condition, its yield may forward the values.
    ir.erase_operands(op.cond_yield(ir), |index| index > 0 && unwanted(index - 1));
    for block in op.regions(ir).iter().filter_map(|region| region.entry(ir)).collect::<Vec<_>>() {
        ir.erase_args(block, &unwanted);
    }
    ir.erase_operands(op, &unwanted);
    ir.erase_results(op, unwanted);
}

/// Describes a `tf.PartitionedCall` with no configuration.
pub fn partitioned_call(callee: Attr, arguments: &[Value]) -> tf::New<tf::PartitionedCall> {
    tf::PartitionedCall::new(arguments).f(callee).config("").config_proto("").executor_type("")
}

/// The same for a `tf.StatefulPartitionedCall`, which stays even if its results are unused.
pub fn stateful_call(callee: Name, arguments: &[Value]) -> tf::New<tf::StatefulPartitionedCall> {
    tf::StatefulPartitionedCall::new(arguments).f(callee).config("").config_proto("").executor_type("")
}

/// Removes the `unwanted` among the discardable attributes of `op` and, for a function, of its arguments and results.
pub fn strip_attrs(op: impl View, ir: &mut Ir, unwanted: impl Fn(&NamedAttr) -> bool) {
    for attr in op.op().discardable_attrs(ir).filter(&unwanted).collect::<Vec<_>>() {
        ir.remove_attr(op, &attr.name);
    }
    let Some(function) = op.op().cast::<Function>(ir) else { return };
    let without = |attrs: Attr| {
        Attr::dictionary(attrs.as_dictionary().unwrap_or_default().iter().copied().filter(|it| !unwanted(it)))
    };
    let lists = [function.arg_dictionaries(ir), function.result_dictionaries(ir)];
    for (name, list) in [Function::ARG_ATTRS, Function::RESULT_ATTRS].into_iter().zip(lists) {
        function.set_dictionaries(ir, name, list.into_iter().map(without).collect());
    }
}
