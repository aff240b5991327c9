//! Replacing one call with the body of its callee, where the dialects involved allow it.

use relit_ir::interfaces::Call;
use relit_ir::{Block, Build, Flags, Function, Ir, Location, Mapping, NewOp, Op, Place, Region, Type, Value};

/// On a dialect: what of it may be inlined. A dialect without this allows nothing.
/// The flag of a rule says whether the code would be copied, rather than moved.
pub struct Inlining {
    /// Whether a call of this dialect may be replaced with its callee.
    pub call: fn(call: Op, callee: Function, &Ir, bool) -> bool,
    /// Whether a region of this dialect's op may take in another region's code.
    pub into: fn(destination: Region, source: Region, &Ir) -> bool,
    /// Whether an op of this dialect may go into a region.
    pub op: fn(Op, destination: Region, &Ir, bool) -> bool,
    /// Converts a value, at the cursor, where a call of this dialect and its callee disagree on a type.
    pub cast: fn(&mut Ir, Value, Type) -> Option<Value>,
    /// Adjusts the ops that have just replaced a call of this dialect.
    pub adjust: fn(call: Op, inlined: &[Op], &mut Ir),
}

impl Inlining {
    /// The dialect's ops may go anywhere. It has no calls, and its regions take in nothing.
    pub const ANY_OP: Inlining = Inlining {
        call: |_, _, _, _| false,
        into: |_, _, _| false,
        op: |_, _, _, _| true,
        cast: |_, _, _| None,
        adjust: |_, _, _| {},
    };

    /// The dialect's ops may go anywhere, its calls may be inlined, and its regions take in anything.
    pub const ANYTHING: Inlining = Inlining { call: |_, _, _, _| true, into: |_, _, _| true, ..Inlining::ANY_OP };

    fn of(op: Op, ir: &Ir) -> Option<&'static Inlining> {
        op.def(ir).dialect_interface()
    }
}

/// The operands that a call passes to its callee.
pub fn call_arguments(call: Op, ir: &Ir) -> &[Value] {
    call.interface::<Call>(ir).map_or(&[], |interface| call.operand_group(ir, interface.arguments))
}

fn is_allowed(ir: &Ir, call: Op, callee: Function, copies: bool) -> Option<()> {
    let (destination, body) = (call.parent_region(ir)?, callee.body(ir));
    let may_move = |op: Op| Inlining::of(op, ir).is_some_and(|rules| (rules.op)(op, destination, ir, copies));
    let is_allowed = !callee.is_declaration(ir)
        && (call_arguments(call, ir).len(), call.results(ir).len())
            == (callee.args(ir).len(), callee.outputs(ir).len())
        && (Inlining::of(call, ir)?.call)(call, callee, ir, copies)
        && (Inlining::of(destination.parent(ir)?, ir)?.into)(destination, body, ir)
        && body.walk::<Op>(ir).into_iter().all(may_move);
    is_allowed.then_some(())
}

/// Casts, just before `call`, each value whose type is not the wanted one.
fn cast_all(ir: &mut Ir, call: Op, values: &[Value], types: &[Type]) -> Option<Vec<Value>> {
    let cast = Inlining::of(call, ir)?.cast;
    ir.cursor_before(call);
    values
        .iter()
        .zip(types)
        .map(|(&value, &ty)| if value.ty(ir) == ty { Some(value) } else { cast(ir, value, ty) })
        .collect()
}

/// Replaces `call` with the body of `callee`: a copy of it, or, if `copies` is false, the body itself.
/// Returns the ops that took its place, or `None`, with nothing changed, if that is not allowed.
pub fn inline_call(ir: &mut Ir, call: Op, callee: Function, copies: bool) -> Option<Vec<Op>> {
    is_allowed(ir, call, callee, copies)?;
    // The casts come first, so that there is nothing else to undo if one is refused. Those of the results are made
    // on placeholders, which the returned values replace.
    let (start, arguments) = (call.previous(ir), call_arguments(call, ir).to_vec());
    let returned: Vec<Value> = callee.outputs(ir).iter().map(|&ty| ir.placeholder(ty)).collect();
    let arguments = cast_all(ir, call, &arguments, &ir.types_of(callee.args(ir)));
    let last_argument_cast = call.previous(ir);
    let results = cast_all(ir, call, &returned, &call.result_types(ir));
    let (Some(arguments), Some(results)) = (arguments, results) else {
        while let Some(cast) = call.previous(ir).filter(|&cast| Some(cast) != start) {
            ir.erase(cast);
        }
        return None;
    };
    ir.replace_results(call, &results);
    let block = call.block(ir)?;
    let continuation = last_argument_cast.map_or(block.first_op(ir), |cast| cast.next(ir))?;

    let body = ir.new_region();
    if copies {
        let mut mapping = Mapping::new();
        mapping.insert_all(callee.args(ir), &arguments);
        ir.clone_region(callee.body(ir), body, None, &mut mapping);
    } else {
        ir.move_blocks(callee.body(ir), body, None);
    }
    locate_at_call(ir, body, call.location(ir));
    let mut inlined: Vec<Op> = body.ops(ir).collect();
    (Inlining::of(call, ir)?.adjust)(call, &inlined, ir);
    splice(ir, body, if copies { &[] } else { &arguments }, continuation, &returned);
    ir.erase(call);
    inlined.retain(|op| !op.is_erased(ir));
    Some(inlined)
}

fn locate_at_call(ir: &mut Ir, body: Region, caller: Location) {
    /// Without a limit, the locations of a chain of calls would take memory by the square of its length.
    const MOST_FRAMES: usize = 64;
    let called = |own: Location| {
        if own.depth().max(caller.depth()) < MOST_FRAMES { Location::call_site(own, caller) } else { own }
    };
    let ops = body.walk::<Op>(ir);
    let regions = ops.iter().flat_map(|op| op.regions(ir)).chain([&body]);
    let args: Vec<Value> =
        regions.flat_map(|region| region.blocks(ir)).flat_map(|block| block.args(ir)).copied().collect();
    args.into_iter().for_each(|arg| ir.set_arg_location(arg, called(arg.location(ir))));
    ops.into_iter().for_each(|op| ir.set_location(op, called(op.location(ir))));
}

/// Makes `body` run just before `continuation`, and what it returns stand for `returned`.
fn splice(ir: &mut Ir, body: Region, arguments: &[Value], continuation: Op, returned: &[Value]) {
    let blocks: Vec<Block> = body.blocks(ir).collect();
    let exits: Vec<Op> =
        blocks.iter().filter_map(|block| block.last_op(ir)).filter(|op| op.has(ir, Flags::RETURN_LIKE)).collect();
    let (Some(block), Some(region)) = (continuation.block(ir), continuation.parent_region(ir)) else { return };
    if let ([entry], [exit]) = (&blocks[..], &exits[..]) {
        ir.inline_block(*entry, Place::Before(continuation), arguments);
        for (index, &placeholder) in returned.iter().enumerate() {
            ir.replace_all_uses(placeholder, exit.operand(ir, index));
        }
        ir.erase(*exit);
        return;
    }

    let rest = ir.split_block(continuation);
    for &placeholder in returned {
        let arg = ir.add_arg(rest, placeholder.ty(ir), continuation.location(ir));
        ir.replace_all_uses(placeholder, arg);
    }
    for exit in exits {
        ir.cursor_before(exit);
        NewOp::new(ir.registry().op("cf.br")).operands(exit.operands(ir)).successors([rest]).replace(exit, ir);
    }
    ir.inline_block(blocks[0], Place::End(block), arguments);
    ir.move_blocks(body, region, Some(rest));
}
