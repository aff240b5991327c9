//! Gives the quantized arguments and results of each function their storage types.
//!
//! After decomposition, an argument's one user is a `tfr.cast`, and a result comes from one. Any other argument is
//! reported and stays, and so does the signature of a function that is called.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::quant::Quantized;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tfr;

use crate::functions;

pub static PASS: Pass =
    pass!("tfr-rewrite-quantized-io", "Give quantized arguments and results their storage types", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let users = functions::users_by_name(module, ir);
    for function in functions::defined_in(module, ir) {
        let types = [function.inputs(ir), function.outputs(ir)].concat();
        if types.into_iter().all(|ty| Quantized::of(ty).is_none()) {
            continue;
        }
        match function.returns(ir)[..] {
            [exit] if !users.contains_key(&function.sym_name(ir)) => rewrite(function, exit, ir),
            _ => ir.report(function.error(ir, "keeps its quantized types, since it is called or has several exits")),
        }
    }
    Ok(())
}

fn rewrite(function: Function, exit: Op, ir: &mut Ir) {
    for arg in function.args(ir).to_vec() {
        let (ty, user) = (arg.ty(ir), arg.only_use(ir).map(|only| only.user(ir)));
        let Some(storage) = Quantized::to_storage_type(ty) else { continue };
        if arg.is_unused(ir) || user.is_some_and(|user| user.is::<tfr::Cast>(ir)) {
            ir.set_type(arg, storage);
        } else {
            let problem = format_args!("The argument with type {ty} should have one user, which should be tfr.cast.");
            ir.report(function.plain_error(ir, problem));
        }
    }
    for (index, result) in exit.operands(ir).to_vec().into_iter().enumerate() {
        let storage = Quantized::to_storage_type(result.ty(ir));
        let (Some(storage), Some(cast)) = (storage, ir.producer::<tfr::Cast>(result)) else { continue };
        ir.cursor_before(cast);
        let stored = tfr::cast(ir, cast.arg(ir), storage);
        ir.set_operand(exit, index, stored);
        if result.is_unused(ir) {
            ir.erase(cast);
        }
    }
    function.update_signature(ir);
}
