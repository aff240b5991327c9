//! Starting a function as a user of its module would: initializers run first, and the module supplies some arguments.

use relit_ir::interfaces::AttrSite;
use relit_ir::{Function, Ir, Op, Type};

use crate::{Datum, Machine, OrFault, Result};

/// On a symbol: it supplies each function argument that names it in an attribute.
pub struct Supplies(pub fn(Op, &Ir, &mut Machine) -> Result<Datum>);

/// On an op of a module: the functions to run before any other.
pub struct Initializers(pub fn(Op, &Ir) -> Vec<Function>);

fn supplier(function: Function, ir: &Ir, index: usize) -> Option<(Op, &'static Supplies)> {
    let mut symbols = function
        .attrs_at(ir, AttrSite::Argument(index))
        .iter()
        .filter_map(|attr| ir.resolve_symbol(*function, attr.value));
    symbols.find_map(|symbol| Some((symbol, symbol.interface(ir)?)))
}

/// The types of the arguments that the module does not supply.
pub fn open_inputs(function: Function, ir: &Ir) -> Vec<Type> {
    let inputs = function.inputs(ir).iter().enumerate();
    inputs.filter(|&(index, _)| supplier(function, ir, index).is_none()).map(|(_, &ty)| ty).collect()
}

impl Machine<'_> {
    /// Runs the module's initializers, and then `function` on its [`open_inputs`].
    pub fn start(&mut self, function: Function, args: Vec<Datum>) -> Result<Vec<Datum>> {
        let ir = self.ir;
        let siblings = function.parent(ir).into_iter().flat_map(|module| module.children(ir));
        let initializers = siblings.filter_map(|op| Some(op.interface::<Initializers>(ir)?.0(op, ir))).flatten();
        for initializer in initializers.take_while(|&initializer| initializer != function) {
            self.call_supplied(initializer, Vec::new())?;
        }
        self.call_supplied(function, args)
    }

    fn call_supplied(&mut self, function: Function, open: Vec<Datum>) -> Result<Vec<Datum>> {
        let (ir, mut open) = (self.ir, open.into_iter());
        let arg = |index| match supplier(function, ir, index) {
            Some((symbol, supply)) => supply.0(symbol, ir, self).map_err(|fault| fault.at(symbol)),
            None => open.next().or_unsupported("an initializer that takes an input"),
        };
        let args = (0..function.inputs(ir).len()).map(arg).collect::<Result<_>>()?;
        self.call(function, args)
    }
}
