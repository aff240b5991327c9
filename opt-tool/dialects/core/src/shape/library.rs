//! The `shape.lib` attribute, which names libraries of shape functions.

use relit_ir::interfaces::AttrSite;
use relit_rewrite::prelude::*;

use super::FunctionLibrary;

pub fn verify_attr(op: Op, ir: &Ir, site: AttrSite, NamedAttr { name, value }: NamedAttr) -> Verdict {
    if site != AttrSite::Op || name != "shape.lib" {
        return Ok(());
    }
    check(op, ir, value).map_err(|message| op.plain_error(ir, message))
}

fn check(op: Op, ir: &Ir, value: Attr) -> Result<(), String> {
    if !op.has(ir, Flags::SYMBOL_TABLE) {
        return Err("shape.lib attribute may only be on op implementing SymbolTable".into());
    }
    if value.is_symbol_ref() {
        let symbol =
            ir.resolve_symbol_in(op, value).ok_or_else(|| format!("shape function library {value} not found"))?;
        return symbol
            .cast::<FunctionLibrary>(ir)
            .map(drop)
            .ok_or_else(|| format!("{value} required to be shape function library"));
    }
    let mut mapped = Set::new();
    for &reference in
        value.as_array().ok_or("only SymbolRefAttr or array of SymbolRefAttrs allowed as shape.lib attribute")?
    {
        if !reference.is_symbol_ref() {
            return Err("only SymbolRefAttr allowed in shape.lib attribute array".into());
        }
        let library = ir.resolve_symbol_in(op, reference).filter(|symbol| symbol.is::<FunctionLibrary>(ir));
        let library = library.ok_or_else(|| format!("{reference} does not refer to FunctionLibraryOp"))?;
        let mapping: &[NamedAttr] = library.read(ir, "mapping").unwrap_or_default();
        if let Some(repeated) = mapping.iter().find(|entry| !mapped.insert(entry.name)) {
            return Err(format!("only one op to shape mapping allowed, found multiple for `{}`", repeated.name));
        }
    }
    Ok(())
}
