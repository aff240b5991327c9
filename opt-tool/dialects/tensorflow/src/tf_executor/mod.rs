//! The `tf_executor` dialect: a dataflow graph as TensorFlow's executor runs it, with control edges and dead tensors.

mod dataflow;
mod export;
mod simplify;
mod syntax;
mod verify;

pub use export::exportable_graphs;
use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;

use crate::regions::{terminator_of, wrapped_op};

relit_ir::include_ops!("tf_executor");

/// A graph is never inlined. Of its regions only an island takes in other code, and only one block of it.
const INLINING: Inlining = Inlining {
    into: |destination, source, ir| {
        destination.parent(ir).is_some_and(|parent| parent.is::<Island>(ir)) && source.only_block(ir).is_some()
    },
    op: |_, _, _, _| false,
    ..Inlining::ANY_OP
};

/// `!tf_executor.control`.
pub fn control_type() -> Type {
    Type::dialect(&CONTROL_TYPE, [])
}

/// `!tf_executor.token`.
pub fn token_type() -> Type {
    Type::dialect(&TOKEN_TYPE, [])
}

pub fn is_control(value: Value, ir: &Ir) -> bool {
    value.ty(ir).is(&CONTROL_TYPE)
}

/// The operands of `op` before its first control input, and those from there on.
pub fn split_operands(op: Op, ir: &Ir) -> (&[Value], &[Value]) {
    let operands = op.operands(ir);
    operands.split_at(operands.iter().position(|&operand| is_control(operand, ir)).unwrap_or(operands.len()))
}

impl Graph {
    /// Makes a graph at the cursor. Its block is empty: the caller ends it with a [`Fetch`].
    pub fn create(ir: &mut Ir, results: &[Type]) -> Graph {
        let graph = Graph::new().results(results).insert(ir);
        ir.add_block(graph.body(ir), &[]);
        graph
    }

    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("a graph has a block")
    }

    pub fn fetch(self, ir: &Ir) -> Fetch {
        terminator_of(*self, ir, 0)
    }
}

impl Island {
    /// Makes an island at the cursor. Its block is empty: the caller ends it with a [`Yield`].
    pub fn create(ir: &mut Ir, outputs: &[Type], control_inputs: &[Value]) -> Island {
        let island = Island::new(control_inputs).results(outputs).result(control_type()).insert(ir);
        ir.add_block(island.body(ir), &[]);
        island
    }

    /// Makes an island at the cursor, moves `op` into it and yields its results. The uses of those stay as they are.
    pub fn around(ir: &mut Ir, op: Op, control_inputs: &[Value]) -> Island {
        let (island, location) = (Island::create(ir, &op.result_types(ir), control_inputs), op.location(ir));
        let end = Place::End(island.body_block(ir));
        ir.set_location(island, location);
        ir.move_op(op, end);
        ir.at(end, |ir| Yield::new(op.results(ir)).at(location).insert(ir));
        island
    }

    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("an island has a block")
    }

    pub fn yield_op(self, ir: &Ir) -> Yield {
        terminator_of(*self, ir, 0)
    }

    /// The island's one op, if it yields just that op's results.
    pub fn wrapped_op(self, ir: &Ir) -> Option<Op> {
        wrapped_op(ir, self.body(ir))
    }
}

impl NextIterationSource {
    pub fn sink(self, ir: &Ir) -> Option<NextIterationSink> {
        self.token(ir).only_use(ir)?.user(ir).cast(ir)
    }
}

impl NextIterationSink {
    pub fn source(self, ir: &Ir) -> Option<NextIterationSource> {
        ir.producer(self.token(ir))
    }
}
