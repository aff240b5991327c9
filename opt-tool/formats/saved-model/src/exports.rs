//! The ops and attributes by which a module says what a SavedModel exports.

use relit_core_dialects::builtin::Module;
use relit_ir::{Attr, Build, Function, Ir, Location, Name, NamedAttr, Op, Place, Type, View};
use relit_tensorflow_dialects::tf_saved_model::{
    self, Asset, BOUND_INPUT, EXPORTED_NAMES, GlobalTensor, INDEX_PATH, SessionInitializer,
};
use relit_tensorflow_dialects::tf_type;

/// Adds an op that does not exist yet to the end of a module.
pub fn append(new: impl Build, module: Module, ir: &mut Ir) -> Op {
    ir.set_cursor(Place::End(module.body_block(ir)));
    new.at(Location::unknown()).untyped().insert(ir)
}

/// Adds a global tensor, after checking that the value is one of its type.
pub fn add_global(
    name: Name,
    ty: Type,
    value: Option<Attr>,
    module: Module,
    ir: &mut Ir,
) -> Result<GlobalTensor, String> {
    if let Some(saved) = value.and_then(Attr::ty).filter(|&saved| !tf_type::are_cast_compatible(&[ty, saved])) {
        return Err(format!("the variable '{name}' is a {ty}, but the checkpoint has a {saved} for it"));
    }
    let new = GlobalTensor::new().sym_name(name).r#type(ty).is_mutable(true).given(value, |new, it| new.with_value(it));
    Ok(GlobalTensor::wrap(append(new, module, ir)))
}

pub fn exported_as(names: impl IntoIterator<Item = Name>) -> NamedAttr {
    NamedAttr::new(EXPORTED_NAMES, Attr::array(names.into_iter().map(Attr::string)))
}

/// Says where users pass each first argument and find each result, and which symbols the last arguments are.
pub fn label(function: Function, inputs: &[Attr], bound: &[Name], outputs: &[Attr], ir: &mut Ir) {
    let paths = |paths: &[Attr]| paths.iter().map(|&path| (INDEX_PATH, path)).collect::<Vec<_>>();
    let args = paths(inputs).into_iter().chain(bound.iter().map(|&symbol| (BOUND_INPUT, Attr::symbol(symbol))));
    let labelled = |(attrs, (name, value)): (Attr, (&str, Attr))| attrs.with_entry(name, Some(value));
    let args = function.arg_dictionaries(ir).into_iter().zip(args).map(labelled).collect();
    let results = function.result_dictionaries(ir).into_iter().zip(paths(outputs)).map(labelled).collect();
    function.set_dictionaries(ir, Function::ARG_ATTRS, args);
    function.set_dictionaries(ir, Function::RESULT_ATTRS, results);
}

/// Marks the module as a SavedModel, and orders it by kind and name, so that it does not depend on the file's order.
pub fn finish_module(module: Op, ir: &mut Ir) {
    ir.set_attr(module, tf_saved_model::SEMANTICS, Attr::unit());
    let mut members: Vec<Op> = module.children(ir).collect();
    members.sort_by_cached_key(|&op| {
        let exported = tf_saved_model::exported_names(op, ir).first().copied();
        let kinds =
            [op.is::<GlobalTensor>(ir), op.is::<SessionInitializer>(ir), op.is::<Asset>(ir), exported.is_some()];
        let file = op.cast::<Asset>(ir).map(|asset| Name::new(asset.filename(ir)));
        (kinds.map(|is_kind| !is_kind), exported.or(file), op.symbol_name(ir))
    });
    let block = Module::wrap(module).body_block(ir);
    members.into_iter().for_each(|op| ir.move_op(op, Place::End(block)));
}
