//! Passes that only add or remove attributes and names.

pub mod name_iterators;
pub mod strip_noinline;
pub mod strip_tf_attributes;

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;

/// Removes the `unwanted` among the discardable attributes of `op` and, for a function, of its arguments and results.
pub fn strip(op: Op, ir: &mut Ir, unwanted: impl Fn(&NamedAttr) -> bool) {
    for attr in op.discardable_attrs(ir).filter(&unwanted).collect::<Vec<_>>() {
        ir.remove_attr(op, &attr.name);
    }
    let Some(function) = op.cast::<Function>(ir) else { return };
    let without = |attrs: Attr| {
        Attr::dictionary(attrs.as_dictionary().unwrap_or_default().iter().copied().filter(|it| !unwanted(it)))
    };
    function.set_dictionaries(
        ir,
        Function::ARG_ATTRS,
        function.arg_dictionaries(ir).into_iter().map(without).collect(),
    );
    function.set_dictionaries(
        ir,
        Function::RESULT_ATTRS,
        function.result_dictionaries(ir).into_iter().map(without).collect(),
    );
}

/// An initializer is invalid without its exported name, and dropping it would lose what it sets up.
pub(crate) fn check_no_initializers(module: Op, ir: &Ir) -> Verdict {
    let Some(op) = SessionInitializer::of_module(module, ir) else { return Ok(()) };
    ensure!(op, ir, op.functions(ir).is_empty(), "needs the attributes that this pass would strip");
    Ok(())
}
