//! Copies the ops of a layer into a function of its own.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;

use crate::Layer;

/// Marks the function of a layer.
pub const LIFTED: &str = "tf_quant.composite_function";

/// The value of [`TRAIT`](crate::TRAIT).
pub const QUANTIZABLE: &str = "fully_quantizable";

/// Some ops that make a layer.
pub struct Spot {
    /// The parts of its name, such as `conv2d`, `with_bias` and `and_relu`.
    pub name: String,
    /// All that the last op depends on is part of the layer, back to these.
    pub arguments: Vec<Value>,
    pub last: Op,
}

impl Spot {
    /// A layer of one op, on all its operands.
    pub fn of(name: &str, op: Op, ir: &Ir) -> Spot {
        Spot { name: name.into(), arguments: op.operands(ir).to_vec(), last: op }
    }

    /// The layer that goes on to `last`, which does `step` and takes further `arguments`.
    pub fn then(mut self, step: &str, last: Op, arguments: &[Value]) -> Spot {
        let joint = if self.name.contains("_with_") { "and" } else { "with" };
        self.arguments.extend(arguments);
        Spot { name: format!("{}_{joint}_{step}", self.name), last, ..self }
    }

    /// Its ops, each after its operands: those furthest from the last come first.
    pub fn ops(&self, ir: &Ir) -> Vec<Op> {
        let (mut found, mut next) = (vec![self.last], 0);
        while let Some(&op) = found.get(next) {
            let inner = op.operands(ir).iter().filter(|operand| !self.arguments.contains(operand));
            found.extend(inner.filter_map(|operand| operand.defining_op(ir)));
            next += 1;
        }
        let mut seen = Set::new();
        found.into_iter().rev().filter(|&op| seen.insert(op)).collect()
    }
}

/// Numbers the layers of each kind in a module, from 1.
pub struct Lifter {
    module: Module,
    counts: Map<String, usize>,
}

impl Lifter {
    pub fn new(module: Module) -> Lifter {
        Lifter { module, counts: Map::new() }
    }

    /// The functions whose layers are still to be lifted, by name. So the numbers of the layers do not depend on
    /// the order of the functions.
    pub fn hosts(&self, ir: &Ir) -> Vec<Func> {
        let mut functions = self.module.body_block(ir).ops_of::<Func>(ir);
        functions.retain(|function| !function.has_attr(ir, LIFTED));
        functions.sort_by_key(|function| function.function().sym_name(ir));
        functions
    }

    /// Makes the function of a layer, right after the one that has `spot`. The caller replaces the last op with a call.
    pub fn lift(&mut self, spot: &Spot, ir: &mut Ir) -> Option<Func> {
        let host = spot.last.enclosing::<Func>(ir).filter(|host| !host.has_attr(ir, LIFTED))?;
        let (location, inputs) = (spot.last.location(ir), ir.types_of(&spot.arguments));
        let signature = Type::function(&inputs[..], spot.last.result_types(ir));
        let declared = Func::declare(self.free_name(&spot.name, ir), signature).annotate(LIFTED, Attr::unit());
        let function = ir.at(Place::After(*host), |ir| declared.at(location).insert(ir));
        ir.set_visibility(function, Visibility::Private);

        let (body, mut copies) = (ir.add_block(function.body(ir), &inputs), Mapping::new());
        for (index, &argument) in spot.arguments.iter().enumerate() {
            copies.insert(argument, body.arg(ir, index));
        }
        ir.at(Place::End(body), |ir| {
            for op in spot.ops(ir) {
                ir.clone_op(op, &mut copies);
            }
            Return::new(copies.values(spot.last.results(ir))).at(location).insert(ir);
        });
        Some(function)
    }

    fn free_name(&mut self, kind: &str, ir: &Ir) -> Name {
        let count = self.counts.entry_ref(kind).or_default();
        loop {
            *count += 1;
            let name = Name::from(format!("{}{kind}_fn_{count}", Layer::PREFIX));
            if ir.lookup_symbol(*self.module, name).is_none() {
                return name;
            }
        }
    }
}
