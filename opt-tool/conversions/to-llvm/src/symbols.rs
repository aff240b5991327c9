//! The functions and strings that lowered ops refer to. Each is declared once, at the start of its module.

use relit_codegen_dialects::llvm::types::{self, Signature, pointer};
use relit_codegen_dialects::llvm::{self, AddressOf, GetElementPtr, Global, Linkage, UnnamedAddr};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;

#[derive(Default)]
pub struct Symbols {
    /// The compiled code of each `gpu.module`, by its table and name.
    pub blobs: Map<(Op, Name), Name>,
    /// The functions whose first argument is a context, which their lowered type no longer shows.
    pub with_context: Set<Op>,
    /// The global for each string in each table.
    strings: Map<(Op, Name), Name>,
    inserters: Map<Op, SymbolInserter>,
}

fn table_of(user: Op, ir: &Ir) -> Result<Op, Failure> {
    Ok(user.nearest_symbol_table(ir).ok_or("it is in no module")?)
}

impl Symbols {
    /// The context of the function around `user`.
    pub fn context(&self, user: Op, ir: &Ir) -> Option<Value> {
        let function = user.enclosing::<llvm::Func>(ir).filter(|function| self.with_context.contains(&**function))?;
        function.body(ir).args(ir).first().copied()
    }

    fn declare(&mut self, table: Op, symbol: impl View, ir: &mut Ir) -> Name {
        let start = table.region(ir, 0).entry(ir).map(Place::Start);
        self.inserters.entry(table).or_insert_with(|| SymbolInserter::new(table)).insert(ir, symbol, start)
    }

    /// Calls, at the cursor, a function of the runtime that returns nothing.
    pub fn call(&mut self, user: Op, name: &str, arguments: &[Value], ir: &mut Ir) -> Result<(), Failure> {
        self.call_with(user, name, arguments, None, ir).map(drop)
    }

    /// The same for one with a result.
    pub fn call_for(
        &mut self,
        user: Op,
        name: &str,
        arguments: &[Value],
        result: Type,
        ir: &mut Ir,
    ) -> Result<Value, Failure> {
        Ok(self.call_with(user, name, arguments, Some(result), ir)?.result(ir))
    }

    fn call_with(
        &mut self,
        user: Op,
        name: &str,
        arguments: &[Value],
        result: Option<Type>,
        ir: &mut Ir,
    ) -> Result<Op, Failure> {
        let (table, signature) = (table_of(user, ir)?, Signature::new(ir.types_of(arguments), result));
        match ir.lookup_symbol(table, name.into()) {
            None => _ = self.declare(table, llvm::Func::declare(name, &signature).detached(ir), ir),
            Some(known)
                if known.cast::<llvm::Func>(ir).is_some_and(|known| known.function_type(ir) == signature.ty()) => {}
            Some(_) => return Err(format!("it needs @{name} to be a '{}'", signature.ty()).into()),
        }
        Ok(*llvm::Call::new(arguments, []).callee(name).results(result.as_slice()).insert(ir))
    }

    /// The address of a constant with these bytes. `name` makes one for it from a number that no other has.
    pub fn bytes(
        &mut self,
        user: Op,
        bytes: &[u8],
        name: &dyn Fn(usize) -> String,
        ir: &mut Ir,
    ) -> Result<Value, Failure> {
        let (table, value, ty) = (table_of(user, ir)?, Name::new(bytes), types::array(bytes.len(), Type::i8()));
        if !self.strings.contains_key(&(table, value)) {
            let global =
                Global::new().sym_name(name(self.strings.len())).global_type(ty).with_value(Attr::string(value));
            let global = global.constant(true).linkage(Linkage::Internal).unnamed_addr(UnnamedAddr::None).detached(ir);
            let name = self.declare(table, global, ir);
            self.strings.insert((table, value), name);
        }
        let address = AddressOf::new().global_name(self.strings[&(table, value)]).result(pointer()).value(ir);
        Ok(GetElementPtr::member(address, ty, &[0, 0]).value(ir))
    }

    /// The same for text that ends in a null, as C has it.
    pub fn string(
        &mut self,
        user: Op,
        text: &str,
        name: &dyn Fn(usize) -> String,
        ir: &mut Ir,
    ) -> Result<Value, Failure> {
        self.bytes(user, &[text.as_bytes(), b"\0"].concat(), name, ir)
    }
}
