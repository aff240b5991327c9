//! Moves the ops that share a target into functions, as few as their dependencies allow, and calls those instead.
//!
//! The CPU's subgraphs are numbered last. Only the CPU runs control flow, so only its ops are searched for nested
//! subgraphs, and there its own ops stay where they are.

use relit_analysis::outline::outline;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Return};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;

use super::device::Device;
use super::target::{INTERFACE_NAME, Inference, Target, functions};

pub static PASS: Pass<Options> =
    pass!("tfl-raise-target-subgraphs", "Move ops that share a device into functions", run)
        .titled("RaiseTargetSubgraphsPass");

options! {
    pub struct Options {
        /// Leave the ops of the CPU where they are
        skip_raise_cpu_ops: bool,
        /// Group by device alone
        ignore_inference_type: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut raiser = Raiser {
        symbols: SymbolInserter::new(module),
        ignores_inference: cx.ignore_inference_type,
        raised: 0,
        effect_free_calls: Set::default(),
    };
    for function in functions(*module, ir) {
        raiser.raise_within(*function, cx.skip_raise_cpu_ops, ir);
    }
    Ok(())
}

fn is_cpu(target: Target) -> bool {
    Device::named(target.device) == Some(Device::Cpu)
}

struct Raiser {
    symbols: SymbolInserter,
    ignores_inference: bool,
    raised: usize,
    /// A call is assumed to have effects, but of these we know better.
    effect_free_calls: Set<Op>,
}

/// A subgraph that grows while a block is read from the top. Its call will stand where its last member does.
#[derive(Default)]
struct Subgraph {
    members: Vec<Op>,
    /// The other ops that must run after some member, in order.
    followers: Vec<Op>,
    /// How many of the followers stand before the last member, and so have to move.
    overtaken: usize,
    member_results: Set<Value>,
    follower_results: Set<Value>,
    members_have_effects: bool,
    followers_have_effects: bool,
}

impl Raiser {
    fn raise_within(&mut self, parent: Op, skips_cpu: bool, ir: &mut Ir) {
        let blocks: Vec<Block> = parent.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect();
        for block in blocks {
            let mut seen = Set::<Target>::default();
            let mut groups: Vec<Target> =
                block.ops(ir).filter_map(|op| self.group(op, ir)).filter(|&group| seen.insert(group)).collect();
            groups.sort_by_key(|&group| is_cpu(group));
            for group in groups.into_iter().filter(|&group| !(skips_cpu && is_cpu(group))) {
                self.raise_group(block, group, ir);
            }
            if skips_cpu {
                self.raise_nested(&block.ops(ir).collect::<Vec<_>>(), ir);
            }
        }
    }

    fn raise_nested(&mut self, ops: &[Op], ir: &mut Ir) {
        for &op in ops {
            if Target::of(op, ir).is_some_and(is_cpu) {
                self.raise_within(op, true, ir);
            }
        }
    }

    /// What two ops must have in common to share a subgraph.
    fn group(&self, op: Op, ir: &Ir) -> Option<Target> {
        let target = Target::of(op, ir).filter(|_| !op.has(ir, Flags::TERMINATOR))?;
        Some(if self.ignores_inference { Target { inference: Inference::Unknown, ..target } } else { target })
    }

    /// One group at a time: two subgraphs that grew side by side could come to need each other's results.
    fn raise_group(&mut self, block: Block, group: Target, ir: &mut Ir) {
        let mut subgraph = Subgraph::default();
        for op in block.ops(ir).collect::<Vec<_>>() {
            let has_effects = !op.is_effect_free(ir) && !self.effect_free_calls.contains(&op);
            let inputs = [op.operands(ir), &op.captures(ir)].concat();
            let must_follow = |results: &Set<Value>, have_effects: bool| {
                has_effects && have_effects || inputs.iter().any(|input| results.contains(input))
            };
            let is_blocked = must_follow(&subgraph.follower_results, subgraph.followers_have_effects);
            if self.group(op, ir) == Some(group) {
                if is_blocked {
                    self.raise(std::mem::take(&mut subgraph), ir);
                }
                subgraph.members.push(op);
                subgraph.member_results.extend(op.results(ir));
                subgraph.members_have_effects |= has_effects;
                subgraph.overtaken = subgraph.followers.len();
            } else if is_blocked || must_follow(&subgraph.member_results, subgraph.members_have_effects) {
                subgraph.followers.push(op);
                subgraph.follower_results.extend(op.results(ir));
                subgraph.followers_have_effects |= has_effects;
            }
        }
        self.raise(subgraph, ir);
    }

    fn raise(&mut self, subgraph: Subgraph, ir: &mut Ir) {
        let members = &subgraph.members;
        let (Some(target), Some(&last)) = (members.first().and_then(|&op| Target::of(op, ir)), members.last()) else {
            return;
        };
        for &follower in subgraph.followers[..subgraph.overtaken].iter().rev() {
            ir.move_op(follower, Place::After(last));
        }
        let Some(next) = last.next(ir) else { return };
        let interface = format!("func_{}", self.raised);
        self.raised += 1;

        ir.set_cursor(Place::Before(next));
        ir.set_cursor_location(last.location(ir));
        let (region, inputs, outputs) = gather(members, ir);
        let function = outline(ir, region, format!("{interface}_{target}"), &inputs);
        self.symbols.insert(ir, function, None);
        let call = Call::to(function, ir, &inputs).insert(ir);
        for (output, result) in outputs.into_iter().zip(call.results(ir).to_vec()) {
            ir.replace_uses_if(output, result, |it, ir| !function.contains(ir, it.user(ir)));
        }
        for op in [*function, *call] {
            target.annotate(op, ir);
            ir.set_attr(op, INTERFACE_NAME, interface.as_str());
        }
        if !subgraph.members_have_effects {
            self.effect_free_calls.insert(*call);
        }
        self.raise_nested(members, ir);
    }
}

/// Moves `ops` into a new region. Also gives what they take, in the order of first use, and what others take of them.
fn gather(ops: &[Op], ir: &mut Ir) -> (Region, Vec<Value>, Vec<Value>) {
    let region = ir.new_region();
    let block = ir.add_block(region, &[]);
    ops.iter().for_each(|&op| ir.move_op(op, Place::End(block)));

    let mut seen = Set::<Value>::default();
    let operands = region.walk_preorder::<Op>(ir).into_iter().flat_map(|op| op.operands(ir)).copied();
    let inputs = operands.filter(|&value| !region.defines(ir, value) && seen.insert(value)).collect();
    let escapes = |value: &Value| value.users(ir).any(|user| block.find_ancestor(ir, user).is_none());
    let outputs: Vec<Value> = ops.iter().flat_map(|op| op.results(ir)).copied().filter(escapes).collect();
    let end = Return::new(&outputs).detached(ir);
    ir.move_op(end, Place::End(block));
    (region, inputs, outputs)
}
