//! The `tf_saved_model` dialect: what a SavedModel exports, and the variables and files bound to its functions.

mod kernels;
mod verify;

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

use crate::tf_type;

relit_ir::include_ops!("tf_saved_model");

/// On a module: it is a SavedModel.
pub const SEMANTICS: &str = "tf_saved_model.semantics";
/// On a module: its functions may still have arguments that are not bound.
pub const UNDER_CONSTRUCTION: &str = "tf_saved_model.under_construction";
/// On a function or global tensor: the names under which users find it.
pub const EXPORTED_NAMES: &str = "tf_saved_model.exported_names";
/// On an argument or result: its place in the structure that users pass or get.
pub const INDEX_PATH: &str = "tf_saved_model.index_path";
/// On an argument: the global tensor or asset that it is.
pub const BOUND_INPUT: &str = "tf_saved_model.bound_input";
/// On an initializer function: [`RESTORE_OP`] or [`INIT_OP`].
pub const INITIALIZER_TYPE: &str = "tf_saved_model.initializer_type";
pub const RESTORE_OP: &str = "restore_op";
pub const INIT_OP: &str = "init_op";

pub fn has_semantics(module: Op, ir: &Ir) -> bool {
    module.has_attr(ir, SEMANTICS)
}

pub fn exported_names(op: Op, ir: &Ir) -> Vec<Name> {
    op.read(ir, EXPORTED_NAMES).unwrap_or_default()
}

pub fn is_exported(op: Op, ir: &Ir) -> bool {
    op.read::<&[Attr]>(ir, EXPORTED_NAMES).is_some_and(|names| !names.is_empty())
}

/// The global tensor or asset that an argument is bound to.
pub fn bound_input(function: Function, ir: &Ir, index: usize) -> Option<Op> {
    ir.resolve_symbol(*function, function.arg_attr(ir, index, BOUND_INPUT)?)
}

/// The type of an argument that is bound to `symbol`.
pub fn bound_input_type(symbol: Op, ir: &Ir) -> Option<Type> {
    let element = match symbol.cast::<GlobalTensor>(ir) {
        Some(global) => tf_type::resource(&[global.read(ir, "type")?]),
        None => symbol.is::<Asset>(ir).then(tf_type::string)?,
    };
    Some(Type::tensor(&[], element))
}

impl SessionInitializer {
    pub fn of_module(module: Op, ir: &Ir) -> Option<SessionInitializer> {
        module.children(ir).find_map(|op| op.cast(ir))
    }

    /// The initializers that exist, in order.
    pub fn functions(self, ir: &Ir) -> Vec<Func> {
        let names = self.read::<&[Attr]>(ir, "initializers").unwrap_or_default();
        names.iter().filter_map(|&name| ir.resolve_symbol(*self, name)?.cast(ir)).collect()
    }
}

/// Initializers that do nothing are erased, and the op too if none is left.
fn idle_initializers(op: SessionInitializer, ir: &mut Ir) -> Rewrite {
    let is_idle = |function: &Func| match function.children(ir).take(3).collect::<Vec<_>>()[..] {
        [_] => true,
        [first, _] => first.is::<crate::tf::NoOp>(ir),
        _ => false,
    };
    let (idle, busy): (Vec<Func>, Vec<Func>) = op.functions(ir).into_iter().partition(is_idle);
    if busy.is_empty() {
        ir.erase(op);
    } else {
        idle.first()?;
        op.set_initializers(ir, Attr::array(busy.iter().map(|function| Attr::symbol(function.sym_name(ir)))));
    }
    for function in idle {
        if !function.is_erased(ir) {
            ir.erase(function);
        }
    }
    Some(())
}
