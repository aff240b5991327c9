//! The core of the `llvm` dialect: functions, globals, arithmetic, memory and aggregates.

mod aggregates;
mod calls;
mod casts;
mod constants;
mod functions;
mod globals;
mod memory;
mod syntax;
pub mod types;

use relit_core_dialects::{arith, cf};
use relit_ir::{Attr, Build, Ir, Type, Value};

relit_ir::include_ops!("llvm");

impl Constant {
    /// Makes, at the cursor, an integer of the type `ty`.
    pub fn int(ir: &mut Ir, ty: Type, value: i64) -> Value {
        Constant::new().with_value(Attr::int(ty, value)).result(ty).value(ir)
    }

    /// Makes, at the cursor, what an `index` becomes: an integer of the type `ty` that remembers where it came from.
    pub fn index(ir: &mut Ir, ty: Type, value: i64) -> Value {
        Constant::new().with_value(Attr::index(value)).result(ty).value(ir)
    }
}
