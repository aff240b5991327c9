//! Notes on each allocation of an entry function which inputs could lend it their memory, and which output it becomes.
//!
//! The runtime takes such an input only if nothing else refers to it, and it has as many elements of the same size.

use relit_codegen_dialects::linalg::{Generic, IteratorType};
use relit_codegen_dialects::tf_framework::{ENTRY, context_of};
use relit_core_dialects::func::Func;
use relit_core_dialects::memref::{Alloc, ReinterpretCast};
use relit_core_dialects::shaped::has_layout;
use relit_core_dialects::shaped::slice::Slice;
use relit_ir::AffineMap;
use relit_rewrite::prelude::*;

use super::aliases::Aliases;
use super::flow::{is_buffer, may_repeat, viewed};
use super::order::{blocks_reaching, within};

pub static PASS: Pass = pass!("buffer-reuse", "Note which inputs each allocation of an entry function may reuse", run);

/// The numbers of the inputs.
pub const INPUTS: &str = "reuse_input_candidates";
/// The number of the output, or -1.
pub const OUTPUT: &str = "reuse_output";

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    if !function.has_attr(ir, ENTRY) {
        return Ok(());
    }
    let aliases = Aliases::of(function, ir);
    let outputs = output_numbers(function, &aliases, ir);
    let args = function.function().args(ir).iter().copied();
    // A context is no input.
    let inputs = args.skip(usize::from(context_of(function, ir).is_some()));
    let inputs: Vec<(i64, Input)> = (0..)
        .zip(inputs)
        .filter(|&(_, arg)| is_buffer(arg, ir))
        .map(|(at, arg)| (at, Input::new(arg, &aliases, ir)))
        .collect();
    for op in function.walk::<Alloc>(ir) {
        let lenders = inputs.iter().filter(|(_, input)| input.can_lend_to(op, ir).is_some());
        let lenders: Vec<i64> = lenders.map(|&(at, _)| at).collect();
        ir.set_attr(op, INPUTS, Attr::i32_list(&lenders));
        ir.set_attr(op, OUTPUT, Attr::i32(outputs.get(&aliases.leader(op.memref(ir))).copied().unwrap_or(-1)));
    }
    Ok(())
}

/// For each class that is returned, as which result; or -1 if as several.
fn output_numbers(function: Func, aliases: &Aliases, ir: &Ir) -> Map<Value, i64> {
    let mut numbers = Map::new();
    for end in function.function().returns(ir) {
        for (at, &result) in (0..).zip(end.operands(ir)) {
            let number = numbers.entry(aliases.leader(result)).or_insert(at);
            *number = if *number == at { at } else { -1 };
        }
    }
    numbers
}

struct Input<'a> {
    value: Value,
    aliases: &'a Aliases,
    /// The blocks of the function at whose start it is still needed.
    live: Set<Block>,
}

impl<'a> Input<'a> {
    fn new(value: Value, aliases: &'a Aliases, ir: &Ir) -> Input<'a> {
        let body = value.region(ir);
        let users = aliases.class(value).uses.iter().map(|&position| aliases.order.ops[position]);
        let outermost = users.filter_map(|user| user.self_and_ancestors(ir).find(|op| op.parent_region(ir) == body));
        Input { value, aliases, live: blocks_reaching(outermost.filter_map(|op| op.block(ir)), &|_| true, ir) }
    }

    fn is_used_in(&self, range: std::ops::Range<usize>) -> bool {
        !within(&self.aliases.class(self.value).uses, range).is_empty()
    }

    /// The input is done with before the new buffer is first used, or by the very op that fills that.
    fn can_lend_to(&self, op: Alloc, ir: &Ir) -> Option<()> {
        let (order, block, new) = (&self.aliases.order, op.block(ir)?, op.memref(ir));
        require(!self.aliases.class(self.value).escapes)?;
        let first_use = match within(&self.aliases.class(new).uses, order.after(*op, ir)).first() {
            Some(&position) => order.in_block(block, position, ir)?,
            None => block.last_op(ir)?,
        };
        require(!self.is_needed_after(first_use, ir)?)?;
        require(!self.is_used_in(order.span(first_use)) || self.is_read_in_step(first_use, new, ir).is_some())
    }

    fn is_needed_after(&self, op: Op, ir: &Ir) -> Option<bool> {
        let order = &self.aliases.order;
        for inner in op.self_and_ancestors(ir) {
            let (region, outer) = (inner.parent_region(ir)?, inner.parent(ir)?);
            if self.is_used_in(order.after(inner, ir)) {
                return Some(true);
            } else if Some(region) == self.value.region(ir) {
                return Some(inner.block(ir)?.successors(ir).iter().any(|successor| self.live.contains(successor)));
            } else if (may_repeat(outer, ir) || region.only_block(ir).is_none()) && self.is_used_in(order.span(outer)) {
                return Some(true);
            }
        }
        None
    }

    /// Whether `op` reads each element of the input only just before it writes the element of `new` at that place.
    fn is_read_in_step(&self, op: Op, new: Value, ir: &Ir) -> Option<()> {
        let (generic, span) = (op.cast::<Generic>(ir)?, self.aliases.order.span(op));
        require(!self.is_used_in(span.start + 1..span.end))?;
        let (maps, inputs) = (generic.maps(ir), generic.inputs(ir).len());
        let written = maps[inputs + generic.outputs(ir).iter().position(|&output| output == new)?];
        for (at, &operand) in op.operands(ir).iter().enumerate() {
            if self.aliases.leader(operand) == self.aliases.leader(self.value) {
                require(at < inputs && self.is_laid_out_like(operand, new, ir))?;
                visit_alike(maps[at], written, &generic.iterator_types(ir))?;
            }
        }
        Some(())
    }

    /// Whether the elements of `view` are in the order of those of `new`, given that the input has as many as that.
    fn is_laid_out_like(&self, view: Value, new: Value, ir: &Ir) -> bool {
        if has_layout(new.ty(ir)) {
            return view == self.value && view.ty(ir) == new.ty(ir);
        }
        let Some(cast) = ir.producer::<ReinterpretCast>(view).filter(|_| has_layout(view.ty(ir))) else {
            return !has_layout(view.ty(ir));
        };
        let Slice { offsets, strides, .. } = Slice::of(cast, ir);
        let strides: Vec<Option<i64>> = strides.iter().map(|stride| stride.constant(ir)).collect();
        // One element that is repeated is as many as the new ones only if there is just one of those.
        let repeats_scalar =
            viewed(view, ir).is_some_and(|source| source == self.value && source.ty(ir).rank() == Some(0));
        offsets[0].constant(ir) == Some(0) && (repeats_scalar || strides == [Some(1)])
    }
}

/// Whether two maps reach the same place in buffers of equally many elements. They do if one only leaves out loops of
/// the other, which then run once. So must the loops that both leave out: in parallel, they would write one element twice.
fn visit_alike(a: &AffineMap, b: &AffineMap, loops: &[IteratorType]) -> Option<()> {
    let dims = |map: &AffineMap| map.results.iter().map(|index| index.as_dim()).collect::<Option<Vec<u32>>>();
    let mut pair = [dims(a)?, dims(b)?];
    pair.sort_by_key(Vec::len);
    let [fewer, more] = pair;
    let mut rest = more.iter();
    require(fewer.iter().all(|dim| rest.any(|other| other == dim)))?;
    require(more.iter().collect::<Set<_>>().len() == more.len())?;
    require((0..).zip(loops).all(|(dim, &kind)| more.contains(&dim) || kind == IteratorType::Parallel))
}
