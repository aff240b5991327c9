//! The attributes that a kernel gets: those of its op, and those that follow from the op's types.

use relit_rewrite::prelude::*;
use relit_runtime_dialects::{corert, pairs_attr};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::{self, FuncAttr};

use crate::lowering::{is_bookkeeping, library_name};

/// `op_attrs` with the values, and `op_func_attrs` with the names of the functions that the kernel calls.
pub fn of_kernel(op: Op, ir: &Ir) -> Result<[Attr; 2], Failure> {
    let (mut all, mut values, mut functions) = (tf::derived_attrs(op, ir), Vec::new(), Vec::new());
    all.extend(op.attrs(ir).iter().filter(|attr| attr.name != tf::DEVICE && !is_bookkeeping(attr.name)));
    // The sort is stable, so a derived attribute wins over one that was written out.
    all.sort_by_key(|attr| attr.name);
    all.dedup_by_key(|attr| attr.name);
    for NamedAttr { name, value } in all {
        if let Some(symbol) = value.as_symbol().or_else(|| Some(value.read::<FuncAttr>()?.name)) {
            functions.push(NamedAttr::new(name, Attr::string(library_name(op, symbol, ir))));
        } else if let Some(value) = lowered(value) {
            values.push(NamedAttr::new(name, value));
        } else if !name.starts_with('_') {
            return Err(format!("the runtime has no form for the attribute '{name}'").into());
        }
    }
    Ok([pairs_attr(values), pairs_attr(functions)])
}

fn lowered(value: Attr) -> Option<Attr> {
    match value.kind() {
        AttrKind::Int(..) | AttrKind::Float(_) | AttrKind::String(..) => Some(value),
        AttrKind::Dense { .. } | AttrKind::DenseArray { .. } => Some(value),
        AttrKind::Type(ty) => corert::element_type(*ty).map(Attr::from),
        AttrKind::Array(members) => members.iter().map(|&it| lowered(it)).collect::<Option<Vec<_>>>().map(Attr::array),
        _ => value.params(&tf_type::SHAPE_ATTR).map(|dims| Attr::dialect(&corert::SHAPE_ATTR, dims)),
    }
}
