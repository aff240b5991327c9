//! Freezing: replaces each read of a variable with its value, and stops passing its handle around.
//!
//! A handle is followed into calls, `tf.If` and loops, and out again. A function's argument or result can be frozen only
//! if it is the same variable for every caller.

use std::collections::BTreeMap;

use relit_analysis::{Callees, callees, users_of_functions};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Return;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, edit};

pub const INPUT_SHAPES: &str = "tf._input_shapes";

/// Each value that is the handle of a variable, with the op that stands for that variable.
pub type Handles = BTreeMap<Value, Op>;

type Callers = Map<Function, Vec<Op>>;

/// A use that keeps a variable from being frozen.
pub struct Obstacle {
    pub variable: Op,
    pub user: Op,
}

/// Adds all that the `handles` become. A write is no obstacle if it `is_done` already, and will be erased.
pub fn follow(module: Module, handles: &mut Handles, is_done: impl Fn(Op) -> bool, ir: &Ir) -> Vec<Obstacle> {
    let (callers, mut obstacles) = (users_of_functions(module, ir), Vec::new());
    let mut pending: Vec<(Value, Op)> = handles.iter().map(|(&handle, &variable)| (handle, variable)).collect();
    while let Some((handle, variable)) = pending.pop() {
        for operand in handle.uses(ir).filter(|operand| !is_done(operand.user(ir))) {
            let user = operand.user(ir);
            let successors = successors(user, operand.index(ir), &callers, ir);
            obstacles.extend(successors.is_none().then_some(Obstacle { variable, user }));
            for next in successors.into_iter().flatten() {
                match handles.insert(next, variable) {
                    None => pending.push((next, variable)),
                    Some(other) if other == variable => {}
                    Some(other) => obstacles.extend([other, variable].map(|variable| Obstacle { variable, user })),
                }
            }
        }
    }
    for function in module.body_block(ir).ops_of::<Function>(ir) {
        // A session initializer names its functions, and passes them nothing.
        for &user in callers.get(&function).into_iter().flatten().filter(|it| it.parent(ir) != Some(*module)) {
            obstacles.extend(disagreements(function, user, handles, ir).map(|variable| Obstacle { variable, user }));
        }
    }
    obstacles
}

/// The variables that an argument or result is on one side of a call, but not on the other.
fn disagreements(function: Function, user: Op, handles: &Handles, ir: &Ir) -> impl Iterator<Item = Op> {
    let operands = receivers(user, ir).and_then(|it| user.operands(ir).get(it.first_operand..));
    let is_test = user.cast::<tf::While>(ir).and_then(|it| it.cond_function(ir)).is_some_and(|it| *it == *function);
    let results = if is_test || operands.is_none() { &[] } else { user.results(ir) };
    let returns = function.returns(ir).into_iter().map(move |end| (end.operands(ir), results));
    let sides = returns.chain([(function.args(ir), operands.unwrap_or_default())]);
    let pairs = sides.flat_map(|(inner, outer)| inner.iter().enumerate().map(|(at, it)| (it, outer.get(at))));
    let variables = pairs.map(|(inner, outer)| [handles.get(inner), outer.and_then(|it| handles.get(it))]);
    variables.filter(|[inner, outer]| inner != outer).flatten().flatten().copied()
}

/// The private functions that a call, `tf.If` or `tf.While` passes its operands to.
fn receivers(op: Op, ir: &Ir) -> Option<Callees> {
    callees(op, ir).filter(|it| !op.is::<tf::Case>(ir) && !it.functions.iter().any(|callee| callee.is_public(ir)))
}

/// The handles that operand `index` of `user` becomes. `None` for a use that cannot be rewritten.
fn successors(user: Op, index: usize, callers: &Callers, ir: &Ir) -> Option<Vec<Value>> {
    if user.is::<tf::ReadVariableOp>(ir) {
        Some(Vec::new())
    } else if let Some(op) = user.cast::<tf::While>(ir) {
        let (cond, body) = (op.cond_function(ir)?.function(), op.body_function(ir)?.function());
        let carried = *body.args(ir).get(index)?;
        (body.body(ir).terminator(ir)?.operands(ir).get(index) == Some(&carried)).then_some(vec![
            *cond.args(ir).get(index)?,
            carried,
            op.results(ir)[index],
        ])
    } else if user.is::<Return>(ir) {
        let function = user.parent(ir)?.cast::<Function>(ir).filter(|it| !it.is_public(ir))?;
        callers.get(&function).into_iter().flatten().map(|caller| caller.results(ir).get(index).copied()).collect()
    } else if let Some(op) = user.cast::<tf::WhileRegion>(ir) {
        let carried = op.body(ir).args(ir)[index];
        (op.body_yield(ir).operand(ir, index) == carried)
            .then(|| vec![op.cond(ir).args(ir)[index], carried, op.results(ir)[index]])
    } else if let Some(op) =
        user.parent(ir).and_then(|parent| parent.cast::<tf::WhileRegion>(ir)).filter(|_| user.is::<tf::Yield>(ir))
    {
        let position = if user == *op.cond_yield(ir) { index.checked_sub(1)? } else { index };
        (user.block(ir)?.args(ir).get(position) == Some(&user.operand(ir, index))).then(Vec::new)
    } else {
        let Callees { functions, first_operand } = receivers(user, ir)?;
        functions.iter().map(|callee| callee.args(ir).get(index.checked_sub(first_operand)?).copied()).collect()
    }
}

/// Rewrites the `handles`, which [`follow`] has completed and found no obstacle to.
pub fn freeze(module: Module, handles: &Handles, value_of: impl Fn(Op, &Ir) -> Option<Attr>, ir: &mut Ir) {
    for (&handle, &variable) in handles {
        let Some(value) = value_of(variable, ir) else { continue };
        for read in handle.users(ir).filter(|user| user.is::<tf::ReadVariableOp>(ir)).collect::<Vec<_>>() {
            ir.cursor_before(read);
            let constant = tf::Const::of(value).at(variable.location(ir)).value(ir);
            let constant = edit::standing_for(read.result(ir), constant, ir);
            ir.replace(read, [constant]);
        }
    }
    erase_handles(module, handles, ir);
}

fn erase_handles(module: Module, handles: &Handles, ir: &mut Ir) {
    let frozen = |values: &[Value]| -> Set<usize> {
        (0..values.len()).filter(|&at| handles.contains_key(&values[at])).collect()
    };
    for function in module.walk::<Function>(ir) {
        let returned = function.returns(ir).first().map(|end| frozen(end.operands(ir))).unwrap_or_default();
        if !returned.is_empty() {
            function.erase_results(ir, |index| returned.contains(&index));
        }
    }
    // Users go before the ops that make their operands, since erasing a result renumbers the others.
    for op in
        module.walk_preorder::<Op>(ir).into_iter().rev().filter(|op| !op.has(ir, Flags::TERMINATOR)).collect::<Vec<_>>()
    {
        let unwanted =
            op.cast::<Function>(ir).map_or_else(|| frozen(op.operands(ir)), |function| frozen(function.args(ir)));
        if unwanted.is_empty() && frozen(op.results(ir)).is_empty() {
            continue;
        }
        let is_unwanted = |index| unwanted.contains(&index);
        if let Some(function) = op.cast::<Function>(ir) {
            if let Some(shapes) = function.read::<&[Attr]>(ir, INPUT_SHAPES).filter(|_| !function.is_public(ir)) {
                let kept = (0..shapes.len()).filter(|&index| !is_unwanted(index)).map(|index| shapes[index]);
                ir.set_attr(function, INPUT_SHAPES, Attr::array(kept));
            }
            function.erase_args(ir, is_unwanted);
        } else if op.is::<tf::VarHandleOp>(ir) || op.is::<tf::AssignVariableOp>(ir) {
            ir.erase(op);
        } else if let Some(op) = op.cast::<tf::WhileRegion>(ir) {
            edit::erase_carried(op, ir, is_unwanted);
        } else {
            let returned = frozen(op.results(ir));
            edit::erase_operands(op, ir, is_unwanted);
            ir.erase_results(op, |index| returned.contains(&index));
        }
    }
}
