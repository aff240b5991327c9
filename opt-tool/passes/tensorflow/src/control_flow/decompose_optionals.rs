//! Replaces each optional of one tensor with that tensor, through calls and branches. An empty optional becomes a
//! value that nothing defines, which is right as long as it is never read. As in TensorFlow, calls and `tf.If`
//! hand on the types of their other values too.

use relit_analysis::{callees, recursive_functions, users_of_functions};
use relit_core_dialects::builtin::{Module, UnrealizedConversionCast};
use relit_core_dialects::func::Return;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::edit::standing_for;
use relit_tensorflow_dialects::{tf, tf_type};

pub static PASS: Pass = pass!("tf-decompose-optionals", "Replace optionals with the tensors that they hold", run);

struct Calls {
    callers: Map<Function, Vec<Op>>,
    recursive: Set<Function>,
}

patterns! {
    static PATTERNS for Calls = [from_value, none, get_value, identity [tf::Identity, tf::IdentityN], call, returned];
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut calls = Calls { callers: users_of_functions(module, ir), recursive: recursive_functions(module, ir) };
    PATTERNS.with(&mut calls).apply_greedily(ir, module)?;
    // A type that was handed on may contradict its new user, which would then fail at run time too.
    relit_ir::verify::verify(ir, *module)
}

/// An optional of a value is that value.
fn from_value(op: tf::OptionalFromValue, ir: &mut Ir) -> Rewrite {
    let &[value] = op.operands(ir) else { return None };
    tf::Identity::new(value).result(value.ty(ir)).replace(op, ir)
}

/// An empty optional is any value of the type that it would hold.
fn none(op: tf::OptionalNone, ir: &mut Ir) -> Rewrite {
    UnrealizedConversionCast::new([]).result(tf_type::only_subtype(op.result_type(ir))?).replace(op, ir)
}

/// Reading an optional that has been replaced gives its replacement.
fn get_value(op: tf::OptionalGetValue, ir: &mut Ir) -> Rewrite {
    let (value, &[result]) = (op.optional(ir), op.results(ir)) else { return None };
    require(!tf_type::is_variant(value.ty(ir)))?;
    let value = standing_for(result, value, ir);
    ir.replace(op, [value])
}

/// Gives each of `values` that is still an optional the type that now flows into it. With `others`, so do the rest,
/// where their users allow it.
fn follow(ir: &mut Ir, values: Vec<Value>, types: &[Type], others: bool) -> Rewrite {
    let mut changed = None;
    for (value, &ty) in values.into_iter().zip(types) {
        let is_tolerant = |user: Op| match user.cast::<Return>(ir) {
            Some(end) => end.parent_region(ir).is_some_and(|body| body.only_block(ir).is_some()),
            None => tf::is_tf_op(user, ir) || !user.has(ir, Flags::TERMINATOR) && user.dialect_name(ir) == "tfl",
        };
        let fits = || tf_type::are_cast_compatible(&[value.ty(ir), ty]) && value.users(ir).all(is_tolerant);
        let was_optional = tf_type::is_variant(value.ty(ir)) && !tf_type::is_variant(ty);
        if was_optional || others && value.ty(ir) != ty && fits() {
            ir.set_type(value, ty);
            value.users(ir).collect::<Vec<_>>().into_iter().for_each(|user| ir.touch(user));
            changed = Some(());
        }
    }
    changed
}

/// An identity has the types of its operands.
fn identity(op: Op, ir: &mut Ir) -> Rewrite {
    follow(ir, op.results(ir).to_vec(), &op.operand_types(ir), false)
}

/// Callees take the types of the operands, and the results those of the callees.
fn call(Calls { callers, recursive }: &Calls, op: Op, ir: &mut Ir) -> Rewrite {
    let (callees, mut changed) = (callees(op, ir)?, None);
    let inputs = ir.types_of(op.operands(ir).get(callees.first_operand..)?);
    let hands_on = (op.is::<tf::If>(ir) || op.callee_ref(ir).is_some())
        && !callees.functions.iter().any(|function| recursive.contains(function));
    for &function in &callees.functions {
        let is_only_caller = callers.get(&function).is_some_and(|all| all.iter().all(|&caller| caller == op));
        if follow(ir, function.args(ir).to_vec(), &inputs, hands_on && is_only_caller).is_some() {
            function.update_signature(ir);
            changed = Some(());
        }
    }
    let outputs = if op.is::<tf::While>(ir) { &inputs } else { callees.functions.first()?.outputs(ir) };
    let agree = callees.functions.iter().all(|function| function.outputs(ir) == outputs);
    follow(ir, op.results(ir).to_vec(), outputs, hands_on && agree).or(changed)
}

/// A function has the result types of what it returns.
fn returned(Calls { callers, .. }: &Calls, op: Return, ir: &mut Ir) -> Rewrite {
    let function = op.parent(ir)?.cast::<Function>(ir)?;
    // The signature follows the first of several returns.
    let differs = |end: &Op| function.outputs(ir) != end.operand_types(ir);
    require(differs(&op) && differs(function.returns(ir).first()?))?;
    function.update_signature(ir);
    for &caller in callers.get(&function).into_iter().flatten() {
        if !caller.is_erased(ir) {
            ir.touch(caller);
        }
    }
    Some(())
}
