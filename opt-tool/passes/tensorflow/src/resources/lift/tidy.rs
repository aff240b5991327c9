//! Makes each use of a resource name it directly, not through an identity or the result of a branch or loop.

use relit_analysis::ANONYMOUS;
use relit_ir::interfaces::Call;
use relit_tensorflow_dialects::tf::edit::erase_carried;
use relit_tensorflow_dialects::tf_device::Launch;

use super::*;
use crate::resources::bypass_identity;

impl Lifter {
    pub(super) fn tidy(&mut self, roots: &[Function], ir: &mut Ir) -> Verdict {
        let runs_functions = |op: Op, ir: &Ir| op.is::<tf::Functional>(ir) || op.interface::<Call>(ir).is_some();
        let in_clusters = roots.iter().flat_map(|root| root.walk::<Cluster>(ir)).flat_map(|it| it.walk::<Op>(ir));
        let called = in_clusters.filter(|&op| runs_functions(op, ir)).flat_map(|op| functions_of(op, ir));
        let called: Set<Function> = callees_first(&Vec::from_iter(called), ir, runs_functions).into_iter().collect();
        for function in callees_first(roots, ir, runs_functions) {
            let is_lifted = !self.is_for_clusters || called.contains(&function);
            for op in function.walk::<Op>(ir) {
                if !op.is_erased(ir) {
                    let is_lifted = is_lifted || op.is::<Cluster>(ir) || op.enclosing::<Cluster>(ir).is_some();
                    self.tidy_op(op, is_lifted, ir)?;
                }
            }
        }
        Ok(())
    }

    fn tidy_op(&mut self, op: Op, is_lifted: bool, ir: &mut Ir) -> Verdict {
        for region in op.regions(ir).to_vec() {
            let block = region.only_block(ir);
            let block = block.ok_or_else(|| op.error(ir, "needs regions of one block for resources to be lifted"))?;
            remove_identities(block, is_lifted, ir);
            remove_unread_locals(block, ir);
        }
        if let Some(op) = op.cast::<tf::WhileRegion>(ir) {
            check_condition(*op, op.cond(ir), ir)?;
            return untie_loop_regions(op, ir);
        } else if let Some(cond) = op.cast::<tf::While>(ir).and_then(|it| it.cond_function(ir)) {
            check_condition(op, cond.body(ir), ir)?;
        }
        if !op.results(ir).iter().any(|&result| is_resource(result, ir)) {
            Ok(())
        } else if op.is::<tf::Functional>(ir) {
            self.untie_functional(op, ir)
        } else if has_branch_regions(op, ir) || op.is::<Launch>(ir) || op.is::<Cluster>(ir) {
            untie_branch_regions(op, ir)
        } else {
            Ok(())
        }
    }

    /// Replaces each resource that a branch or loop gives with the operand that it is, and drops what is then unused.
    fn untie_functional(&mut self, op: Op, ir: &mut Ir) -> Verdict {
        let is_loop = op.is::<tf::While>(ir);
        let (mut functions, first) = (functions_of(op, ir), usize::from(!is_loop));
        functions.truncate(if is_loop { 1 } else { usize::MAX });
        functions.iter().for_each(|&function| return_uncast(function, ir));
        for at in resource_positions(op.results(ir), ir) {
            let mut common = None;
            for function in &functions {
                let returned = function.body(ir).terminator(ir).and_then(|end| end.operands(ir).get(at).copied());
                let argument = returned.filter(|it| it.defining_op(ir).is_none()).map(|it| it.index(ir));
                let name = function.sym_name(ir);
                ensure!(op, ir, argument.is_some(), "result #{at} not tied to function argument for branch @{name}");
                let is_same = *common.get_or_insert(argument) == argument && (!is_loop || argument == Some(at));
                ensure!(op, ir, is_same, "result #{at} is not tied to the same argument across all branches");
            }
            if let Some(&source) = common.flatten().and_then(|argument| op.operands(ir).get(first + argument)) {
                ir.replace_all_uses(op.results(ir)[at], source);
            }
        }

        let functions = self.own_functions(op, false, ir);
        let mut unused: Vec<bool> = op.results(ir).iter().map(|result| result.is_unused(ir)).collect();
        if let (true, &[body, cond]) = (is_loop, &functions[..]) {
            let end = body.body(ir).terminator(ir);
            for (at, unused) in unused.iter_mut().enumerate() {
                let is_only_carried = |it: relit_ir::Use| Some(it.user(ir)) == end && it.index(ir) == at;
                *unused &= is_resource(op.operand(ir, at), ir)
                    && cond.args(ir)[at].is_unused(ir)
                    && body.args(ir)[at].only_use(ir).is_some_and(is_only_carried);
            }
            body.erase_results(ir, |at| unused[at]);
        } else {
            functions.iter().for_each(|branch| branch.erase_results(ir, |at| unused[at]));
        }
        ir.erase_results(op, |at| unused[at]);
        if !is_loop {
            let is_unused =
                |at: usize| functions.iter().all(|it| it.args(ir).get(at).is_some_and(|it| it.is_unused(ir)));
            unused = (0..op.operands(ir).len() - first).map(is_unused).collect();
        }
        functions.iter().for_each(|function| function.erase_args(ir, |at| unused[at]));
        ir.erase_operands(op, |at| at >= first && unused[at - first]);
        Ok(())
    }
}

/// A branch or a loop's body may return a resource in any type that is compatible.
fn return_uncast(function: Function, ir: &mut Ir) {
    let returned = function.body(ir).terminator(ir).map_or(Vec::new(), |end| end.operands(ir).to_vec());
    for value in returned.into_iter().filter(|&it| is_resource(it, ir) && it.has_one_use(ir)).collect::<Vec<_>>() {
        if let Some(cast) = ir.producer::<tf::Cast>(value) {
            ir.replace(cast, [cast.x(ir)]);
            function.update_signature(ir);
        }
    }
}

fn check_condition(the_loop: Op, condition: Region, ir: &Ir) -> Verdict {
    let writes = condition.walk::<tf::AssignVariableOp>(ir);
    ensure!(the_loop, ir, writes.is_empty(), "found resource write in loop condition.");
    Ok(())
}

/// Where it lifts, TensorFlow bypasses the identities of other values along with those of resources.
fn remove_identities(block: Block, is_lifted: bool, ir: &mut Ir) {
    for op in block.ops(ir).collect::<Vec<_>>() {
        let cast = op.cast::<tf::Cast>(ir).map(|cast| cast.x(ir)).filter(|&from| is_resource(from, ir));
        match cast.filter(|&from| tf::can_stand_for(ir, op.result(ir), from)) {
            Some(resource) => ir.replace(op, [resource]),
            None if is_lifted || op.operands(ir).iter().any(|&it| is_resource(it, ir)) => bypass_identity(op, ir),
            None => None,
        };
    }
}

/// Erases the variables that no other op can name, and that are only written.
fn remove_unread_locals(block: Block, ir: &mut Ir) {
    let is_anonymous = |op: &Op| op.cast::<tf::VarHandleOp>(ir).is_some_and(|it| it.shared_name(ir) == ANONYMOUS);
    for local in block.ops(ir).filter(|op| op.is::<tf::MlirLocalVarOp>(ir) || is_anonymous(op)).collect::<Vec<_>>() {
        let users: Vec<Op> = local.users(ir).collect();
        if users.iter().all(|user| user.is::<tf::AssignVariableOp>(ir) || user.is::<tf::DestroyResourceOp>(ir)) {
            users.into_iter().chain([local]).for_each(|op| _ = ir.erase(op));
        }
    }
}

fn untie_branch_regions(op: Op, ir: &mut Ir) -> Verdict {
    let ends: Vec<Op> = op.regions(ir).iter().filter_map(|region| region.terminator(ir)).collect();
    let Some(first) = ends.first() else { return Ok(()) };
    for at in resource_positions(op.results(ir), ir) {
        let source = first.operand(ir, at);
        let is_tied = source.block(ir) != first.block(ir) && ends.iter().all(|end| end.operand(ir, at) == source);
        ensure!(op, ir, is_tied, "Result #{at} not tied to the same resource across all branches");
        ir.replace_all_uses(op.results(ir)[at], source);
    }
    let unused: Vec<bool> = op.results(ir).iter().map(|result| result.is_unused(ir)).collect();
    ends.into_iter().for_each(|end| ir.erase_operands(end, |at| unused[at]));
    ir.erase_results(op, |at| unused[at]);
    Ok(())
}

/// The regions capture the resources that the loop carried.
fn untie_loop_regions(op: tf::WhileRegion, ir: &mut Ir) -> Verdict {
    let resources = resource_positions(op.results(ir), ir);
    for &at in resources.iter().rev() {
        let copies = [op.body(ir).args(ir)[at], op.cond(ir).args(ir)[at], op.results(ir)[at]];
        let is_tied = [copies[0], op.operand(ir, at)].contains(&op.body_yield(ir).operand(ir, at));
        ensure!(op, ir, is_tied, "Result #{at} is not tied to arg #{at} of the body");
        copies.into_iter().for_each(|copy| ir.replace_all_uses(copy, op.operand(ir, at)));
    }
    if !resources.is_empty() {
        erase_carried(op, ir, |at| resources.binary_search(&at).is_ok());
    }
    Ok(())
}
