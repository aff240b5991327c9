//! Turning a region into a function.

use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;

/// Moves the one block of `region` into a new private function, which returns what the block's terminator takes.
///
/// `captures` must hold all that the region uses from outside; they become arguments after the block's own.
/// The function takes the cursor's location and is in no module yet: add it with a `SymbolInserter`.
pub fn outline(ir: &mut Ir, region: Region, name: impl Into<Name>, captures: &[Value]) -> Func {
    let function = Func::declare(name, Type::function([], [])).detached(ir);
    ir.set_visibility(function, Visibility::Private);
    let body = function.body(ir);
    ir.take_body(body, region);
    let (Some(block), Some(end)) = (body.entry(ir), body.terminator(ir)) else { return function };
    ir.at(Place::Before(end), |ir| Return::new(end.operands(ir)).at(end.location(ir)).replace(end, ir));
    let mut arguments = Mapping::new();
    for &capture in captures {
        arguments.insert(capture, ir.add_arg(block, capture.ty(ir), capture.location(ir)));
    }
    remap_operands(ir, body, &arguments);
    function.function().update_signature(ir);
    function
}

/// Gives `region` its own copy of each constant that it uses from outside, in reverse order of use.
/// Returns the other values that it uses.
pub fn sink_constants(ir: &mut Ir, region: Region) -> Vec<Value> {
    let (constants, others): (Vec<_>, _) = region.captures(ir).into_iter().partition(|it| it.constant(ir).is_some());
    let constants: Vec<Op> = constants.into_iter().filter_map(|constant| constant.defining_op(ir)).collect();
    if let Some(first) = region.entry(ir).and_then(|block| block.first_op(ir)) {
        let mut copies = Mapping::new();
        ir.at(Place::Before(first), |ir| constants.into_iter().rev().for_each(|op| _ = ir.clone_op(op, &mut copies)));
        remap_operands(ir, region, &copies);
    }
    others
}

/// Replaces values within `region` alone, in time that does not depend on their uses elsewhere.
pub fn remap_operands(ir: &mut Ir, region: Region, mapping: &Mapping) {
    for op in region.walk::<Op>(ir) {
        for operand in op.operand_uses(ir) {
            if let Some(value) = mapping.get(operand.value(ir)) {
                ir.set_use(operand, value);
            }
        }
    }
}

/// What `ops` use but do not define, each once, in order of first use.
pub fn inputs_of(ops: &[Op], ir: &Ir) -> Vec<Value> {
    let mut known: Set<Value> = ops.iter().flat_map(|op| op.results(ir)).copied().collect();
    let used = ops.iter().flat_map(|op| op.operands(ir).iter().copied().chain(op.captures(ir)));
    used.filter(|&value| known.insert(value)).collect()
}

/// Like [`outline`], for copies of `ops`. The function takes `inputs` and returns `outputs`.
pub fn outline_copies(ir: &mut Ir, ops: &[Op], name: impl Into<Name>, inputs: &[Value], outputs: &[Value]) -> Func {
    let (region, mut copies) = (ir.new_region(), Mapping::new());
    let block = ir.add_block(region, &[]);
    ir.at(Place::End(block), |ir| {
        ops.iter().for_each(|&op| _ = ir.clone_op(op, &mut copies));
        Return::new(copies.values(outputs)).insert(ir);
    });
    outline(ir, region, name, inputs)
}
