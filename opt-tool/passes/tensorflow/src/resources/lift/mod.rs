//! Lifting: moves the reads and writes of variables out of branches, loops and calls, which then pass their values.
//!
//! Functions go after those that they run, and ops after those in their regions, so each step sees only plain reads
//! and writes. Before and after, [`tidy`] stops ops from handing resources back.

mod functional;
mod regions;
mod tidy;

use relit_analysis::users_of_functions;
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::edit::standing_for;
use relit_tensorflow_dialects::tf_device::Cluster;

use super::{VariableName, is_resource, variable_name};
use crate::control_flow::{functions_of, private_copy, retarget};

/// Lifts the accesses to variables in `function`, and in all that it runs, up to its own block.
pub fn lift_into(function: Function, module: Module, ir: &mut Ir) -> Verdict {
    let mut lifter = Lifter::new(module, false, ir);
    lifter.tidy(&[function], ir)?;
    lifter.lift_callees(*function, ir)?;
    lifter.lift_in(function.body(ir), ir);
    lifter.tidy(&[function], ir)
}

/// Lifts the accesses to variables in each `tf_device.cluster`, and in all that it runs, out of the cluster.
pub fn lift_out_of_clusters(module: Module, ir: &mut Ir) -> Verdict {
    let (mut lifter, functions) = (Lifter::new(module, true, ir), module.body_block(ir).ops_of::<Function>(ir));
    lifter.tidy(&functions, ir)?;
    for cluster in module.walk::<Cluster>(ir) {
        // A function that an earlier cluster runs may have lost this one.
        if !cluster.is_erased(ir) {
            lifter.lift_callees(*cluster, ir)?;
            lifter.lift_in(cluster.body(ir), ir);
            regions::lift(*cluster, ir);
        }
    }
    lifter.tidy(&module.body_block(ir).ops_of::<Function>(ir), ir)
}

struct Lifter {
    symbols: SymbolInserter,
    /// How often each function is named. One that is named twice is copied before its signature changes.
    mentions: Map<Function, usize>,
    lifted_callees: Map<Function, functional::LiftedCallee>,
    /// The functions whose own blocks have been lifted into.
    done: Set<Function>,
    is_for_clusters: bool,
}

fn is_partitioned_call(op: Op, ir: &Ir) -> bool {
    op.is::<tf::PartitionedCall>(ir) || op.is::<tf::StatefulPartitionedCall>(ir)
}

fn has_branch_regions(op: Op, ir: &Ir) -> bool {
    op.is::<tf::IfRegion>(ir) || op.is::<tf::CaseRegion>(ir)
}

/// The `roots` and the functions that they reach through the ops that are `followed`, each after those that it runs.
pub fn callees_first(roots: &[Function], ir: &Ir, followed: impl Fn(Op, &Ir) -> bool) -> Vec<Function> {
    let (mut order, mut seen, mut pending) = (Vec::new(), Set::new(), Vec::new());
    pending.extend(roots.iter().rev().map(|&root| (root, false)));
    while let Some((function, is_expanded)) = pending.pop() {
        if is_expanded {
            order.push(function);
        } else if seen.insert(function) {
            pending.push((function, true));
            let runners = function.walk::<Op>(ir).into_iter().filter(|&op| followed(op, ir));
            pending.extend(runners.flat_map(|op| functions_of(op, ir)).rev().map(|callee| (callee, false)));
        }
    }
    order
}

impl Lifter {
    fn new(module: Module, is_for_clusters: bool, ir: &Ir) -> Lifter {
        let mentions = users_of_functions(module, ir).into_iter().map(|(it, users)| (it, users.len())).collect();
        Lifter {
            symbols: SymbolInserter::new(module),
            mentions,
            lifted_callees: Map::new(),
            done: Set::new(),
            is_for_clusters,
        }
    }

    /// Lifts within each function that the ops in `root` run.
    fn lift_callees(&mut self, root: Op, ir: &mut Ir) -> Verdict {
        let followed = |op: Op, ir: &Ir| op.is::<tf::Functional>(ir) || is_partitioned_call(op, ir);
        let runners = root.walk::<Op>(ir).into_iter().filter(|&op| followed(op, ir));
        let functions = callees_first(&runners.flat_map(|op| functions_of(op, ir)).collect::<Vec<_>>(), ir, followed);
        let ops = functions.iter().map(|it| **it).chain([root]).flat_map(|it| it.walk::<Op>(ir));
        let calls = ops.filter(|&op| is_partitioned_call(op, ir));
        let called: Set<Function> = calls.flat_map(|call| referenced_functions(ir, call)).collect();
        for function in functions {
            if self.done.insert(function) {
                self.lift_in(function.body(ir), ir);
            }
            if called.contains(&function) && !self.lifted_callees.contains_key(&function) {
                self.lift_callee(function, ir)?;
            }
        }
        Ok(())
    }

    fn lift_in(&mut self, region: Region, ir: &mut Ir) {
        let Some(block) = region.only_block(ir) else { return };
        for op in block.ops(ir).collect::<Vec<_>>() {
            if op.is::<tf::Functional>(ir) {
                self.lift_functional(op, ir);
            } else if is_partitioned_call(op, ir) {
                self.lift_call(op, ir);
            } else if op.is::<tf::VarIsInitializedOp>(ir)
                && self.is_for_clusters
                && upstream_fault!(ir, "variables-initialized", "Lifting takes every variable to be initialized")
            {
                ir.cursor_before(op);
                tf::Const::of(Dense::from_i64s(Type::tensor(&[], Type::i1()), [1])).replace(op, ir);
            } else if has_branch_regions(op, ir) || op.is::<tf::WhileRegion>(ir) {
                op.regions(ir).to_vec().into_iter().for_each(|region| self.lift_in(region, ir));
                regions::lift(op, ir);
            }
        }
        forward_writes(block, ir);
    }

    /// Adds a private copy of `function` to the module.
    fn copy(&mut self, function: Function, suffix: &str, ir: &mut Ir) -> Function {
        let copy = private_copy(function, suffix, &mut self.symbols, ir);
        for callee in copy.walk::<Op>(ir).into_iter().flat_map(|op| referenced_functions(ir, op)) {
            *self.mentions.entry(callee).or_default() += 1;
        }
        copy
    }

    /// The functions of a branch or loop, after giving it copies of those that are named elsewhere too. If it may
    /// `share` a function between its own branches, that one is listed once.
    fn own_functions(&mut self, op: Op, share: bool, ir: &mut Ir) -> Vec<Function> {
        let mut own_mentions: Map<Function, usize> = Map::new();
        functions_of(op, ir).into_iter().for_each(|function| *own_mentions.entry(function).or_default() += 1);
        retarget(op, ir, |function, ir| {
            let allowed = if share { own_mentions[&function] } else { 1 };
            *self.mentions.get_mut(&function).filter(|count| **count > allowed)? -= 1;
            own_mentions.entry(function).and_modify(|count| *count -= 1);
            let copy = self.copy(function, "lifted", ir);
            self.mentions.insert(copy, 1);
            Some(copy)
        });
        let (mut functions, mut seen) = (functions_of(op, ir), Set::new());
        functions.retain(|&function| seen.insert(function));
        functions
    }
}

/// Two handles of one name are one variable. Any others are taken to differ, as TensorFlow promises of arguments.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Named(VariableName),
    Other(Value),
}

fn identity(resource: Value, ir: &Ir) -> Identity {
    let named = ir.producer::<tf::VarHandleOp>(resource).map(|handle| variable_name(handle, ir));
    named.map_or(Identity::Other(resource), Identity::Named)
}

/// Leaves each variable of `block` only its last write, and only the reads that come before its first.
fn forward_writes(block: Block, ir: &mut Ir) {
    let mut last_writes: Map<Identity, tf::AssignVariableOp> = Map::new();
    for op in block.ops(ir).collect::<Vec<_>>() {
        if let Some(write) = op.cast::<tf::AssignVariableOp>(ir) {
            last_writes.insert(identity(write.resource(ir), ir), write).map(|earlier| ir.erase(earlier));
        } else if let Some(read) = op.cast::<tf::ReadVariableOp>(ir) {
            let Some(&write) = last_writes.get(&identity(read.resource(ir), ir)) else { continue };
            let (mut value, ty) = (write.value(ir), op.result_type(ir));
            if value.ty(ir) != ty {
                ir.cursor_after(write);
                value = tf::cast(ir, value, ty);
            }
            ir.replace(op, [value]);
        } else {
            // Any other user may see the variable, or change it.
            op.operands(ir)
                .iter()
                .chain(&op.captures(ir))
                .for_each(|&used| _ = last_writes.remove(&identity(used, ir)));
        }
    }
}

fn is_access(op: Op, ir: &Ir) -> bool {
    op.is::<tf::ReadVariableOp>(ir) || op.is::<tf::AssignVariableOp>(ir)
}

/// The type of what a read gives or a write takes.
fn accessed_type(access: Op, ir: &Ir) -> Type {
    access.operands(ir).get(1).map_or_else(|| access.result_type(ir), |value| value.ty(ir))
}

/// Replaces the reads among `accesses`, which [`forward_writes`] has left, with `first`. Erases the write, and returns
/// what it wrote.
fn remove_accesses(accesses: &[Op], first: Option<Value>, ir: &mut Ir) -> Option<Value> {
    let (reads, writes): (Vec<Op>, Vec<Op>) = accesses.iter().partition(|op| op.is::<tf::ReadVariableOp>(ir));
    for (read, first) in reads.into_iter().zip(first.into_iter().cycle()) {
        ir.cursor_before(read);
        let value = standing_for(read.result(ir), first, ir);
        ir.replace(read, [value]);
    }
    let written = writes.first()?.cast::<tf::AssignVariableOp>(ir)?.value(ir);
    ir.erase(writes[0]);
    Some(written)
}

/// The positions of the resources among `values`.
fn resource_positions(values: &[Value], ir: &Ir) -> Vec<usize> {
    (0..values.len()).filter(|&at| is_resource(values[at], ir)).collect()
}

/// Replaces `op` with `new`, which takes over its regions and may have more results.
fn replace_with_longer(op: Op, new: NewOp, ir: &mut Ir) -> Op {
    let regions: Vec<Region> = op.regions(ir).to_vec().into_iter().map(|region| ir.take_region(region)).collect();
    let new = new.regions(regions).insert(ir);
    ir.replace(op, Vec::from(&new.results(ir)[..op.results(ir).len()]));
    new
}
