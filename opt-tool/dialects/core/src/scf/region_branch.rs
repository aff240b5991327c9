//! Dropping the *inputs* of an op with regions: the results and region arguments that its edges pass values to.
//!
//! Two patterns leave inputs unused, and the third erases those. They read only the op's edges, so they serve every op.

use relit_ir::{Owner, Use};
use relit_rewrite::prelude::*;

struct Inputs {
    /// In the order in which the edges name them.
    all: Vec<Value>,
    /// The operands that each may receive.
    sources: Map<Value, Vec<Use>>,
}

impl Inputs {
    /// `None` if there are none.
    fn of(op: Op, ir: &Ir) -> Option<Inputs> {
        let mut inputs = Inputs { all: Vec::new(), sources: Map::new() };
        for edge in op.region_edges(ir) {
            for (operand, input) in edge.flows(ir, op) {
                let sources = inputs.sources.entry(input).or_default();
                inputs.all.extend(sources.is_empty().then_some(input));
                sources.push(operand);
            }
        }
        (!inputs.all.is_empty()).then_some(inputs)
    }

    /// The one value, itself no input, that ever reaches `input`.
    fn only_origin(&self, ir: &Ir, input: Value) -> Option<Value> {
        let (mut pending, mut seen, mut origin) = (vec![input], Set::new(), None);
        while let Some(value) = pending.pop() {
            for source in self.sources[&value].iter().map(|operand| operand.value(ir)) {
                if !self.sources.contains_key(&source) {
                    require(*origin.get_or_insert(source) == source)?;
                } else if source != input && seen.insert(source) {
                    pending.push(source);
                }
            }
        }
        origin
    }
}

/// An input that is always one value from outside the op is that value.
pub(super) fn forward_invariant_inputs(op: Op, ir: &mut Ir) -> Rewrite {
    let (inputs, mut changed) = (Inputs::of(op, ir)?, None);
    for &input in &inputs.all {
        let origin = if input.is_unused(ir) { None } else { inputs.only_origin(ir, input) };
        if let Some(origin) = origin.filter(|&origin| !op.defines_inside(ir, origin)) {
            ir.replace_all_uses(input, origin);
            changed = Some(());
        }
    }
    changed
}

/// Of two results, or two arguments of a region, that receive the same on every edge, the first serves for both.
pub(super) fn merge_duplicate_inputs(op: Op, ir: &mut Ir) -> Rewrite {
    let inputs = Inputs::of(op, ir)?;
    let (mut first_with, mut duplicates) = (Map::new(), Vec::new());
    for &input in &inputs.all {
        let received: Vec<Value> = inputs.sources[&input].iter().map(|operand| operand.value(ir)).collect();
        let first = *first_with.entry((input.argument_of(ir), received)).or_insert(input);
        duplicates.extend((first != input && !input.is_unused(ir)).then_some((input, first)));
    }
    duplicates.into_iter().map(|(input, first)| ir.replace_all_uses(input, first)).last()
}

/// An unused input goes, with the operands that feed it, unless one of those also feeds an input that stays.
pub(super) fn erase_dead_inputs(op: Op, ir: &mut Ir) -> Rewrite {
    let inputs = Inputs::of(op, ir)?;
    let mut dead: Set<Value> = inputs.all.iter().copied().filter(|input| input.is_unused(ir)).collect();
    let operands_of = |input: &Value| inputs.sources[input].iter().copied();
    loop {
        let count = dead.len();
        require(count > 0)?;
        let needed: Set<Use> = inputs.all.iter().filter(|&input| !dead.contains(input)).flat_map(operands_of).collect();
        dead.retain(|input| !operands_of(input).any(|operand| needed.contains(&operand)));
        if dead.len() == count {
            break;
        }
    }

    let position = |operand: Use| (operand.user(ir), operand.index(ir));
    let unwanted: Set<(Op, usize)> = dead.iter().flat_map(operands_of).map(position).collect();
    for source in std::iter::once(op).chain(op.region_exits(ir)).collect::<Vec<_>>() {
        let operands = source.operands(ir).iter().enumerate().filter(|(at, _)| unwanted.contains(&(source, *at)));
        let producers: Vec<Owner> = operands.map(|(_, operand)| operand.owner(ir)).collect();
        ir.erase_operands(source, |at| unwanted.contains(&(source, at)));
        for producer in producers {
            if let Owner::Op(producer) = producer {
                ir.touch(producer);
            }
        }
    }
    let mask = |values: &[Value]| values.iter().map(|value| dead.contains(value)).collect::<Vec<_>>();
    for block in op.regions(ir).iter().filter_map(|region| region.entry(ir)).collect::<Vec<_>>() {
        let is_dead = mask(block.args(ir));
        ir.erase_args(block, |at| is_dead[at]);
    }
    let is_dead = mask(op.results(ir));
    ir.erase_results(op, |at| is_dead[at]);
    Some(())
}
