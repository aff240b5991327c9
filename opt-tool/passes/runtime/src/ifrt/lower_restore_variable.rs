//! Replaces each `tf.RestoreV2`, and the assignments of its tensors, with a `tf.IfrtRestoreVariableOp` at the last of them.
//!
//! Each tensor must go to just one `tf.AssignVariableOp` of the same block, directly or through a `tf.Cast`. Until the last
//! assignment, nothing may write files or touch a variable that has been assigned.

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, RestoreV2};

use super::restores::{blocks_in, may_write_files};

pub static PASS: Pass = pass!("lower-to-ifrt-restore-variable", "Restore variables straight from checkpoints", run);

/// The way of a tensor into its variable.
struct Assignment {
    cast: Option<tf::Cast>,
    assign: tf::AssignVariableOp,
}

struct Restore {
    op: RestoreV2,
    assignments: Vec<Assignment>,
    /// Where the new op goes.
    last: Op,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (effects, mut restores) = (SideEffects::new(ir, module), Vec::new());
    for block in blocks_in(module, ir) {
        let mut next_write = None;
        for op in block.ops_reversed(ir) {
            if let Some(op) = op.cast::<RestoreV2>(ir) {
                let restore = Restore::of(op, ir)?;
                restore.check_order(next_write, &effects, ir)?;
                restores.push(restore);
            } else if may_write_files(op, ir) {
                next_write = Some(op);
            }
        }
    }
    restores.into_iter().for_each(|restore| restore.replace(ir));
    Ok(())
}

/// The assignment that `user` of a tensor of `restore` is or leads to.
fn assignment(user: Op, restore: RestoreV2, ir: &Ir) -> Option<Assignment> {
    let cast = user.cast::<tf::Cast>(ir);
    let assign: tf::AssignVariableOp = cast.map_or(user.cast(ir), |cast| cast.y(ir).only_user(ir))?;
    let is_restored = |value: Value| [Some(*restore), cast.map(|cast| *cast)].contains(&value.defining_op(ir));
    (assign.block(ir) == restore.block(ir) && is_restored(assign.value(ir))).then_some(Assignment { cast, assign })
}

impl Restore {
    fn of(op: RestoreV2, ir: &Ir) -> Result<Restore, Diagnostic> {
        let (tensors, mut assignments) = (op.tensors(ir), Vec::new());
        for user in tensors.iter().flat_map(|tensor| tensor.users(ir)) {
            let unsupported = || user.error(ir, "is not a supported user of RestoreV2Op");
            assignments.push(assignment(user, op, ir).ok_or_else(unsupported)?);
        }
        let (wanted, found) = (tensors.len(), assignments.len());
        ensure!(op, ir, wanted == found, "expects {wanted} valid users, but got {found}");
        ensure!(op, ir, tensors.iter().all(|it| it.has_one_use(ir)), "expects each tensor to go to one variable");
        let assigns = assignments.iter().map(|it| *it.assign);
        let last = assigns.fold(*op, |last, next| if last.is_before(ir, next) { next } else { last });
        Ok(Restore { op, assignments, last })
    }

    fn check_order(&self, next_write: Option<Op>, effects: &SideEffects, ir: &Ir) -> Verdict {
        let followers = self.assignments.iter().filter_map(|it| effects.successors(*it.assign).first().copied());
        let Some(obstacle) = followers.chain(next_write).find(|&op| !self.last.is_before(ir, op)) else {
            return Ok(());
        };
        let error = self.op.error(ir, "cannot restore all its variables at once");
        Err(error.note_at(obstacle.location(ir), "this op must stay between the restore and its last assignment"))
    }

    fn replace(self, ir: &mut Ir) {
        let op = self.op;
        let handles: Vec<Value> = self.assignments.iter().map(|it| it.assign.resource(ir)).collect();
        let truncates: Vec<bool> =
            self.assignments.iter().map(|it| it.cast.is_some_and(|it| it.truncate(ir))).collect();
        let dtypes = Attr::array(op.result_types(ir).into_iter().map(Type::element));
        let new = tf::IfrtRestoreVariableOp::new(op.prefix(ir), op.tensor_names(ir), op.shape_and_slices(ir), handles);
        ir.cursor_before(self.last);
        new.at(op.location(ir)).restored_dtypes(dtypes).truncate_in_cast(&truncates).insert(ir);
        for Assignment { cast, assign } in self.assignments {
            ir.erase(assign);
            cast.into_iter().for_each(|cast| _ = ir.erase(cast));
        }
        ir.erase(op);
    }
}
