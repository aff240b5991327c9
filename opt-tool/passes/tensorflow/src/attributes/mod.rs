//! Passes that only add or remove attributes and names.

pub mod name_iterators;
pub mod strip_noinline;
pub mod strip_tf_attributes;

use relit_rewrite::prelude::*;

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
