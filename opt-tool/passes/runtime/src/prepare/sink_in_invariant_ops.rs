//! Copies constants and the handles of named resources into the private functions that get them as arguments.
//!
//! The function must have just one caller: a call, a `tf.If` or a `tf.BatchFunction`. Signatures stay as they are. A
//! function that only hands the value on to another such function gets no copy.

use relit_core_dialects::builtin::Module;
use relit_rewrite::call_graph::{CallGraph, referenced_functions};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::functions;
use crate::variables::is_named_handle;

pub static PASS: Pass =
    pass!("tfrt-sink-in-invariant-ops", "Copy constants and resource handles into the functions that use them", run);

/// The operands of `op` that become the arguments of its functions.
fn arguments(op: Op, ir: &Ir) -> Option<&[Value]> {
    let passes_all = functions::is_call(op, ir) || op.is::<tf::BatchFunction>(ir);
    op.cast::<tf::If>(ir).map(|op| op.input(ir)).or(passes_all.then(|| op.operands(ir)))
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let users = functions::users_by_name(module, ir);
    let only_caller = |function: Function, ir: &Ir| match users.get(&function.sym_name(ir))?[..] {
        [only] if !function.is_public(ir) && arguments(only, ir)?.len() == function.args(ir).len() => Some(only),
        _ => None,
    };
    let hands_on = |user: Op, index: usize, ir: &Ir| {
        let is_argument = arguments(user, ir).is_some_and(|all| index + all.len() >= user.operands(ir).len());
        is_argument && referenced_functions(ir, user).into_iter().all(|callee| only_caller(callee, ir) == Some(user))
    };
    // The op that each argument is known to come from.
    let mut sources: Map<Value, Op> = Map::new();
    for function in CallGraph::of_references(ir, module).components().into_iter().rev().flatten() {
        let caller = only_caller(function, ir).filter(|_| function.parent(ir) == Some(*module));
        let (Some(caller), Some(entry)) = (caller, function.entry(ir)) else { continue };
        let batched = caller.cast::<tf::BatchFunction>(ir).map_or(0, |op| op.in_tensors(ir).len());
        let pairs = arguments(caller, ir).unwrap_or_default().to_vec().into_iter().zip(entry.args(ir).to_vec());
        ir.set_cursor(Place::Start(entry));
        for (index, (given, arg)) in pairs.enumerate() {
            let own = given.defining_op(ir).filter(|&op| op.is::<tf::Const>(ir) || is_named_handle(op, ir));
            // What a function sees of a batched tensor is the whole batch.
            let is_unchanged = index >= batched || tf_type::is_resource(given.ty(ir));
            let Some(source) = own.or(sources.get(&given).copied()).filter(|_| is_unchanged) else { continue };
            sources.insert(arg, source);
            if !arg.uses(ir).all(|it| hands_on(it.user(ir), it.index(ir), ir)) {
                sink(source, arg, ir);
            }
        }
    }
    Ok(())
}

fn sink(source: Op, arg: Value, ir: &mut Ir) {
    let (ty, own) = (arg.ty(ir), source.result_type(ir));
    if !tf_type::are_cast_compatible(&[ty, own]) {
        return;
    }
    let copy = ir.clone_op(source, &mut Mapping::new()).result(ir);
    // Only TensorFlow's own ops take a type that says more than the one they had.
    let takes_any = |user: Op| tf::is_tf_op(user, ir) && !user.has(ir, Flags::TERMINATOR);
    let copy = if ty == own || arg.users(ir).all(takes_any) { copy } else { tf::cast(ir, copy, ty) };
    ir.replace_all_uses(arg, copy);
}
