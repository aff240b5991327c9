//! Lets a TPU program read and update the variables on its own device in place, in place of the reads and writes
//! around it. A read or write is merged only if no effect that it is ordered against lies between it and the program.

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, AssignVariableOp, ReadVariableOp, TPUExecute};
use relit_tensorflow_dialects::tf_device::{Launch, Replicate};
use relit_tensorflow_dialects::tf_type;

use super::only_write;
use crate::{marks, wrappers};

pub static PASS: Pass =
    pass!("tf-tpu-merge-variables-with-execute", "Let TPU programs read and update variables in place", run);

/// A variable that an execution takes over.
struct Merged {
    operand: usize,
    read: ReadVariableOp,
    /// With the result that it writes.
    write: Option<(usize, AssignVariableOp)>,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let anchored = |op: TPUExecute| {
        let launch = wrappers::launch_of(op, ir)?;
        Some((wrappers::anchor(*launch, ir), (op, launch)))
    };
    let groups = crate::grouped(module.walk(ir).into_iter().filter_map(anchored));
    let effects = if groups.is_empty() { SideEffects::default() } else { SideEffects::new(ir, module) };
    let plans = groups.iter().map(|(anchor, executions)| plan(*anchor, executions, &effects, ir));
    let plans = plans.collect::<Result<Vec<_>, _>>()?;
    for ((anchor, executions), plans) in groups.into_iter().zip(plans) {
        let written = plans.iter().flatten().filter_map(|merged| Some(merged.write?.1.value(ir).index(ir)));
        let dropped: Set<usize> = written.collect();
        for ((execute, launch), variables) in executions.iter().zip(&plans).filter(|(_, plan)| !plan.is_empty()) {
            merge(*execute, *launch, variables, ir);
        }
        if !anchor.is::<Launch>(ir) {
            ir.erase_results(anchor, |index| dropped.contains(&index));
        }
    }
    Ok(())
}

/// The variables of each of the executions that run side by side in `anchor`.
fn plan(
    anchor: Op,
    executions: &[(TPUExecute, Launch)],
    effects: &SideEffects,
    ir: &Ir,
) -> Result<Vec<Vec<Merged>>, Diagnostic> {
    let mut plans: Vec<_> = executions.iter().map(|&(op, launch)| candidates(op, launch, anchor, ir)).collect();
    for ((execute, _), _) in executions.iter().zip(&plans).filter(|(_, plan)| !plan.is_empty()) {
        if let Some(index) = execute.args(ir).iter().position(|arg| tf_type::is_resource(arg.ty(ir))) {
            let why = "that was neither read nor written to; this resource potentially failed to be hoisted";
            return Err(execute.error(ir, format_args!("Input #{index} is a resource {why}")));
        }
    }
    let planned: Set<Op> = plans.iter().flatten().filter_map(|merged| Some(*merged.write?.1)).collect();
    let operands_inside = anchor.walk::<Op>(ir).into_iter().flat_map(|op| op.operands(ir));
    let used_inside: Set<Value> = operands_inside.copied().collect();
    for variables in &mut plans {
        variables.retain(|Merged { read, .. }| {
            !used_inside.contains(&read.resource(ir))
                && effects.successors(**read).iter().all(|later| !later.is_before(ir, anchor))
        });
        for merged in variables {
            // Each core has its own part of a packed variable, so their writes need no order.
            let is_harmless = |earlier: &Op| {
                let is_other_part =
                    planned.contains(earlier) && earlier.operands(ir).contains(&merged.read.resource(ir));
                !anchor.is_before(ir, *earlier) || is_other_part
            };
            merged.write = merged.write.filter(|(_, write)| effects.predecessors(**write).iter().all(is_harmless));
        }
    }
    // A variable that one core updates cannot be read in place by another.
    let updated: Set<Value> = plans.iter().flatten().filter_map(|merged| Some(merged.write?.1.resource(ir))).collect();
    plans.iter_mut().for_each(|all| all.retain(|it| it.write.is_some() || !updated.contains(&it.read.resource(ir))));
    Ok(plans)
}

/// The variables on the device of `execute` that it reads. None if it reads or writes one of them twice.
fn candidates(execute: TPUExecute, launch: Launch, anchor: Op, ir: &Ir) -> Vec<Merged> {
    // In a replicate, the variables of each replica are on its device.
    let is_replicated = anchor.parent(ir).is_some_and(|parent| parent.is::<Replicate>(ir));
    let is_near = |read: &ReadVariableOp| {
        read.block(ir) == anchor.block(ir)
            && (is_replicated
                || marks::device_of_value(read.resource(ir), ir).is_some_and(|it| it == launch.device(ir)))
    };
    let (mut variables, mut positions) = (Vec::new(), Map::new());
    for (operand, &arg) in execute.args(ir).iter().enumerate() {
        let Some(read) = ir.producer(arg).filter(is_near) else { continue };
        if positions.insert(read.resource(ir), variables.len()).is_some() {
            return Vec::new();
        }
        variables.push(Merged { operand, read, write: None });
    }
    for (index, result) in wrappers::anchor_results(*launch, ir).into_iter().enumerate() {
        let write =
            result.and_then(|result| only_write(result, ir)).filter(|write| write.block(ir) == anchor.block(ir));
        if let Some((write, &position)) = write.and_then(|write| Some((write, positions.get(&write.resource(ir))?)))
            && variables[position].write.replace((index, write)).is_some()
        {
            return Vec::new();
        }
    }
    variables
}

fn merge(execute: TPUExecute, launch: Launch, variables: &[Merged], ir: &mut Ir) {
    let mut args = execute.args(ir).to_vec();
    variables.iter().for_each(|merged| args[merged.operand] = merged.read.resource(ir));
    let reads: Vec<i64> = variables.iter().map(|merged| merged.operand as i64).collect();
    let updates: Vec<i64> =
        variables.iter().map(|merged| merged.write.map_or(-1, |(result, _)| result as i64)).collect();
    let writes = variables.iter().filter_map(|merged| merged.write);
    let written: Set<usize> = writes.clone().map(|(result, _)| result).collect();
    writes.for_each(|(_, write)| _ = ir.erase(write));

    // The results go from the outside in: a region's return, the launch, its return, and the execution.
    let dropped: Set<Value> = written.iter().map(|&index| launch.results(ir)[index]).collect();
    if let Some(end) = dropped.iter().find_map(|result| result.users(ir).next()) {
        let is_dropped: Vec<bool> = end.operands(ir).iter().map(|operand| dropped.contains(operand)).collect();
        ir.erase_operands(end, |index| is_dropped[index]);
    }
    ir.erase_results(launch, |index| written.contains(&index));
    ir.erase_operands(launch.return_op(ir), |index| written.contains(&index));
    ir.erase_results(execute, |index| written.contains(&index));
    ir.cursor_before(execute);
    let new = tf::TPUExecuteAndUpdateVariables::new(args, execute.key(ir));
    new.device_var_reads_indices(&reads).device_var_updates_indices(&updates).replace(execute, ir);
    for merged in variables {
        if merged.read.is_unused(ir) {
            ir.erase(merged.read);
        }
    }
}
