//! Constant tensors become constant globals.

use relit_core_dialects::arith;
use relit_core_dialects::memref::{GetGlobal, Global};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;

#[derive(Default)]
pub struct Globals {
    inserters: Map<Op, SymbolInserter>,
    /// The global for each value in each symbol table.
    names: Map<(Op, Attr), Name>,
}

impl Globals {
    pub fn constant(&mut self, op: arith::Constant, ir: &mut Ir, converter: &Converter) -> Rewrite {
        let (table, value, ty) = (op.nearest_symbol_table(ir)?, op.value(ir), converter.ty(op.result_type(ir)));
        let (start, shape) = (Place::Start(table.region(ir, 0).entry(ir)?), ty.static_shape()?);
        let name = *self.names.entry((table, value)).or_insert_with(|| {
            let sizes: String = shape.iter().map(|size| format!("{size}x")).collect();
            let global =
                Global::new().sym_name(format!("__constant_{sizes}{}", ty.element())).sym_visibility("private");
            let global = global.r#type(ty).initial_value(value).constant(true).detached(ir);
            self.inserters.entry(table).or_insert_with(|| SymbolInserter::new(table)).insert(ir, global, Some(start))
        });
        GetGlobal::new().name(name).result(ty).replace(op, ir)
    }
}
