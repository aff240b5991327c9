//! Turning `tf.While` inside out. The runtimes' loops get the first answer of the condition as an operand, and have a
//! body that returns the next one.

use relit_core_dialects::builtin::Module;
use relit_ir::OpDef;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

use crate::functions;

/// What a runtime builds loops from.
pub struct LoopOps {
    /// Starts the suffix of each new function's name.
    pub runtime: &'static str,
    pub call: fn(Name, &[Value]) -> NewOp,
    pub exit: &'static OpDef,
    /// Turns a tensor into an `i1`.
    pub predicate: &'static OpDef,
    /// How many chains each function takes and returns ahead of its tensors.
    pub chains: usize,
}

/// The functions that have been made for the loops of a module.
pub struct Loops {
    ops: &'static LoopOps,
    symbols: SymbolInserter,
    predicates: Map<Name, Name>,
    bodies: Map<(String, Name), Name>,
}

/// The parts of a runtime's loop.
pub struct Loop {
    pub first_answer: Value,
    pub carried: Vec<Value>,
    pub body: Name,
}

impl LoopOps {
    fn call(&self, ir: &mut Ir, callee: Name, arguments: &[Value], results: &[Type]) -> Vec<Value> {
        (self.call)(callee, arguments).results(results).insert(ir).results(ir).to_vec()
    }

    /// Asks `predicate`, and returns its answer and `carried` with the chains that follow on from it.
    fn ask(&self, ir: &mut Ir, predicate: Name, carried: &[Value]) -> (Value, Vec<Value>) {
        let (chains, tensors) = carried.split_at(self.chains);
        let results = self.call(ir, predicate, carried, &[&ir.types_of(chains)[..], &[Type::i1()]].concat());
        (results[self.chains], [&results[..self.chains], tensors].concat())
    }
}

impl Loops {
    pub fn new(module: Module, ops: &'static LoopOps) -> Loops {
        Loops { ops, symbols: SymbolInserter::new(module), predicates: Map::new(), bodies: Map::new() }
    }

    /// Asks the condition of `op` at the cursor. New functions go after its own, the body's name ending in `suffix`.
    pub fn start(&mut self, ir: &mut Ir, op: tf::While, carried: &[Value], tensor: Type, suffix: &str) -> Loop {
        let caller: Function = op.enclosing(ir).expect("only functions are lowered");
        let (ops, types, place) = (self.ops, ir.types_of(carried), Place::After(*caller));
        let (cond, body) = (op.cond(ir), op.body(ir));
        let predicate = *self.predicates.entry(cond).or_insert_with(|| {
            let name = format!("{cond}/{}_predicate", ops.runtime);
            let function = functions::add(ir, &mut self.symbols, (name, place), &types, |ir, args| {
                let mut results = ops.call(ir, cond, args, &[&types[..ops.chains], &[tensor]].concat());
                results[ops.chains] =
                    NewOp::new(ops.predicate).operand(results[ops.chains]).result(Type::i1()).value(ir);
                NewOp::new(ops.exit).operands(results).insert(ir)
            });
            function.sym_name(ir)
        });
        let name = format!("{body}/{}_body{suffix}", ops.runtime);
        let body = *self.bodies.entry((name.clone(), cond)).or_insert_with(|| {
            let function = functions::add(ir, &mut self.symbols, (name, place), &types, |ir, args| {
                let next = ops.call(ir, body, args, &types);
                let (answer, next) = ops.ask(ir, predicate, &next);
                NewOp::new(ops.exit).operands(next).operand(answer).insert(ir)
            });
            function.sym_name(ir)
        });
        let (first_answer, carried) = ops.ask(ir, predicate, carried);
        Loop { first_answer, carried, body }
    }
}
