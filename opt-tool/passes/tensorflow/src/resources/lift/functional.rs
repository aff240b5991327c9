//! Lifting out of functions: they take the values of variables, and return those that they write.
//!
//! The functions of a branch or loop change in place. A call goes to a copy named `*_resource_lifted`.

use std::collections::BTreeMap;

use super::*;
use crate::resources::{assign, read};

/// What some functions do with one of their resource arguments.
#[derive(Clone, Copy, Default)]
struct Usage {
    /// The type of its value, unless they at most return the resource.
    ty: Option<Type>,
    is_written: bool,
}

/// By the position of the argument. A resource with any other use than reads and writes is left out.
type Usages = BTreeMap<usize, Usage>;

pub struct LiftedCallee {
    copy: Function,
    usages: Usages,
    /// For each result of the original, the argument that it hands back, if it is a resource.
    returned: Vec<Option<usize>>,
    /// The arguments whose last values are the copy's further results.
    written: Vec<usize>,
}

fn usages(functions: &[Function], ir: &Ir) -> Usages {
    let (mut usages, mut others) = (Usages::new(), Set::new());
    for function in functions {
        let end = function.body(ir).terminator(ir);
        for at in resource_positions(function.args(ir), ir) {
            let (argument, mut own) = (function.args(ir)[at], Usage::default());
            for user in argument.users(ir).filter(|&user| Some(user) != end) {
                if !is_access(user, ir) || user.block(ir) != argument.block(ir) {
                    others.insert(at);
                    break;
                }
                own.ty = Some(accessed_type(user, ir));
                own.is_written |= user.is::<tf::AssignVariableOp>(ir);
            }
            let all = usages.entry(at).or_default();
            if !all.is_written && own.ty.is_some() {
                *all = own;
            }
        }
    }
    usages.retain(|at, _| !others.contains(at));
    usages
}

fn is_dropped(usages: &Usages, at: usize) -> bool {
    usages.get(&at).is_some_and(|usage| usage.ty.is_none())
}

fn written(usages: &Usages) -> Vec<usize> {
    usages.iter().filter(|(_, usage)| usage.is_written).map(|(&at, _)| at).collect()
}

/// Whether a variable that is written comes in twice, so that its two arguments cannot hold values of their own.
fn has_written_alias(arguments: &[Value], usages: &Usages, ir: &Ir) -> bool {
    let mut seen = Map::new();
    usages.iter().filter(|(_, usage)| usage.ty.is_some()).any(|(&at, usage)| {
        seen.insert(identity(arguments[at], ir), usage.is_written)
            .is_some_and(|was_written| was_written || usage.is_written)
    })
}

/// Turns the used resources among the arguments into values. Returns the last value of each.
fn take_values(function: Function, usages: &Usages, ir: &mut Ir) -> Map<usize, Value> {
    let typed = usages.iter().filter_map(|(&at, usage)| Some((at, function.args(ir)[at], usage.ty?)));
    let typed: Vec<(usize, Value, Type)> = typed.collect();
    // All reads go first, since one variable may be written with the value of another.
    let mut writes = Vec::new();
    for &(_, argument, ty) in &typed {
        let accesses = argument.users(ir).filter(|&user| is_access(user, ir));
        let (reads, others): (Vec<Op>, Vec<Op>) = accesses.partition(|op| op.is::<tf::ReadVariableOp>(ir));
        ir.set_type(argument, ty);
        remove_accesses(&reads, Some(argument), ir);
        writes.push(others);
    }
    let last = |((at, argument, _), writes): (_, Vec<Op>)| (at, remove_accesses(&writes, None, ir).unwrap_or(argument));
    typed.into_iter().zip(writes).map(last).collect()
}

/// Makes `function` return `values` too, and erases the resource arguments that have no use.
fn finish_signature(function: Function, values: Vec<Value>, usages: &Usages, ir: &mut Ir) {
    let mut attrs = function.result_dictionaries(ir);
    attrs.extend(values.iter().map(|_| Attr::dictionary([])));
    if let Some(end) = function.body(ir).terminator(ir) {
        ir.set_operands(end, [end.operands(ir), &values].concat());
    }
    function.update_signature(ir);
    function.set_dictionaries(ir, Function::RESULT_ATTRS, attrs);
    function.erase_args(ir, |at| is_dropped(usages, at));
}

/// Reads the variables among `arguments` at the cursor.
fn read_arguments(arguments: &[Value], usages: &Usages, ir: &mut Ir) -> Vec<Value> {
    let passed = |(at, &argument): (usize, &Value)| match usages.get(&at) {
        Some(usage) => Some(read(ir, argument, usage.ty?)),
        None => Some(argument),
    };
    arguments.iter().enumerate().filter_map(passed).collect()
}

impl Lifter {
    pub(super) fn lift_functional(&mut self, op: Op, ir: &mut Ir) -> Rewrite {
        let (usages, is_loop) = (usages(&functions_of(op, ir), ir), op.is::<tf::While>(ir));
        let operands = op.operands(ir).to_vec();
        let (selector, arguments) = operands.split_at(usize::from(!is_loop));
        require(!usages.is_empty() && !has_written_alias(arguments, &usages, ir))?;
        let (functions, written) = (self.own_functions(op, !is_loop, ir), written(&usages));
        for (index, &function) in functions.iter().enumerate() {
            let last = take_values(function, &usages, ir);
            if let Some(end) = function.body(ir).terminator(ir).filter(|_| is_loop && index == 0) {
                written.iter().for_each(|&at| ir.set_operand(end, at, last[&at]));
                function.erase_results(ir, |at| is_dropped(&usages, at));
            }
            let added = written.iter().filter(|_| !is_loop).map(|at| last[at]).collect();
            finish_signature(function, added, &usages, ir);
        }

        ir.cursor_before(op);
        let new = NewOp::new(op.def(ir)).operands(selector).operands(read_arguments(arguments, &usages, ir));
        let new = new.attrs(op.attrs(ir)).results(functions[0].outputs(ir)).insert(ir);
        let mut results = new.results(ir).to_vec().into_iter();
        let value = |at: usize| if is_loop && is_dropped(&usages, at) { Some(arguments[at]) } else { results.next() };
        let values: Vec<Value> = (0..op.results(ir).len()).filter_map(value).collect();
        for at in written {
            let last = if is_loop { Some(values[at]) } else { results.next() };
            last.into_iter().for_each(|last| assign(ir, arguments[at], last));
        }
        replace_results(op, values, ir)
    }

    /// Makes the copy of `callee` that its calls will go to, if it takes a variable.
    pub(super) fn lift_callee(&mut self, callee: Function, ir: &mut Ir) -> Verdict {
        let usages = usages(&[callee], ir);
        let Some(end) = callee.body(ir).terminator(ir).filter(|_| !usages.is_empty()) else { return Ok(()) };
        let mut returned = vec![None; end.operands(ir).len()];
        for at in resource_positions(end.operands(ir), ir) {
            let problem = "unsupported function call: resource return value does not alias an input.";
            ensure!(callee, ir, end.operand(ir, at).defining_op(ir).is_none(), "{problem}");
            returned[at] = Some(end.operand(ir, at).index(ir));
        }
        let copy = self.copy(callee, "resource_lifted", ir);
        copy.erase_results(ir, |at| returned[at].is_some());
        let writes = copy.children(ir).filter_map(|op| op.cast::<tf::AssignVariableOp>(ir)).map(|op| op.resource(ir));
        let written = writes.filter(|it| it.defining_op(ir).is_none()).map(|it| it.index(ir));
        let written: Vec<usize> = written.filter(|at| usages.contains_key(at)).collect();
        let last = take_values(copy, &usages, ir);
        finish_signature(copy, written.iter().map(|at| last[at]).collect(), &usages, ir);
        self.lifted_callees.insert(callee, LiftedCallee { copy, usages, returned, written });
        Ok(())
    }

    pub(super) fn lift_call(&mut self, call: Op, ir: &mut Ir) -> Rewrite {
        let (callee, arguments) = (call.resolve_callee(ir)?.cast::<Function>(ir)?, call.operands(ir).to_vec());
        let LiftedCallee { copy, usages, returned, written } = self.lifted_callees.get(&callee)?;
        let fits = arguments.len() == callee.args(ir).len() && call.results(ir).len() == returned.len();
        require(
            fits && usages.keys().all(|&at| is_resource(arguments[at], ir))
                && !has_written_alias(&arguments, usages, ir),
        )?;
        ir.cursor_before(call);
        let new = NewOp::new(call.def(ir)).operands(read_arguments(&arguments, usages, ir)).attrs(call.attrs(ir));
        let new = new.attr("f", Attr::symbol(copy.sym_name(ir))).results(copy.outputs(ir)).insert(ir);
        let mut results = new.results(ir).to_vec().into_iter();
        let values = returned.iter().filter_map(|at| at.map(|at| arguments[at]).or_else(|| results.next())).collect();
        written.iter().zip(results).for_each(|(&at, last)| assign(ir, arguments[at], last));
        replace_results(call, values, ir)
    }
}

/// The new results have the types that the functions declare, so some users may need casts.
fn replace_results(op: Op, mut values: Vec<Value>, ir: &mut Ir) -> Rewrite {
    for (value, old) in values.iter_mut().zip(op.results(ir).to_vec()) {
        *value = standing_for(old, *value, ir);
    }
    ir.replace(op, values)
}
