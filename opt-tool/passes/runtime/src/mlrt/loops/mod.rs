//! Letting the iterations of a `tf.While` overlap.
//!
//! They may if the condition has no side effects and the body only reads, or writes to a tensor array that nothing else
//! in the loop can reach. The flow value then keeps those writes in order.

pub mod async_while;
pub mod while_to_map_fn;

use std::rc::Rc;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{self, Func};
use relit_ir::Use;
use relit_ir::effects::EffectKind;
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::call_graph::CallGraph;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_type};

use crate::functions::{self, Quiet};
use crate::variables::is_named_handle;

/// The functions of loops whose iterations may overlap. A slot is the position of a value that the loop carries.
struct Shape {
    cond: Function,
    body: Function,
    /// The returns of those two.
    cond_exit: Op,
    body_exit: Op,
    /// The slots that an iteration changes, and the others.
    changing: Vec<usize>,
    invariant: Vec<usize>,
    arrays: Vec<ArrayWrite>,
}

/// The one write of an iteration to a tensor array, and the slots of that array.
struct ArrayWrite {
    op: tf::TensorArrayWriteV3,
    handle: usize,
    flow: usize,
}

struct Finder {
    silent: Quiet,
    reading: Quiet,
}

/// The uses of `value`, with those of each identity of it in place of that identity.
fn real_uses(value: Value, ir: &Ir) -> Vec<Use> {
    let (mut uses, mut pending) = (Vec::new(), vec![value]);
    while let Some(value) = pending.pop() {
        for operand in value.uses(ir) {
            match operand.user(ir).cast::<tf::Identity>(ir) {
                Some(identity) => pending.push(identity.result(ir)),
                None => uses.push(operand),
            }
        }
    }
    uses
}

fn before_identities(mut value: Value, ir: &Ir) -> Value {
    while let Some(identity) = ir.producer::<tf::Identity>(value) {
        value = identity.input(ir);
    }
    value
}

/// The slot of which `value` is the argument in `function`.
fn slot_of(value: Value, function: Function, ir: &Ir) -> Option<usize> {
    let value = before_identities(value, ir);
    (value.argument_of(ir) == function.entry(ir)).then(|| value.index(ir))
}

/// The return of a function of one block that takes `count` tensors. A reference would be read at no certain time.
fn exit_of(function: Function, count: usize, ir: &Ir) -> Option<Op> {
    let is_plain = |&ty: &Type| ty.is_tensor() && tf_type::is_dtype(ty.element()) && !tf_type::is_ref(ty);
    require(
        function.inputs(ir).len() == count && function.inputs(ir).iter().chain(function.outputs(ir)).all(is_plain),
    )?;
    function.body(ir).only_block(ir)?.last_op(ir).filter(|exit| exit.is::<func::Return>(ir))
}

fn only_reads(op: Op, ir: &Ir) -> bool {
    is_named_handle(op, ir) || op.effects(ir).is_some_and(|all| all.iter().all(|it| it.kind == EffectKind::Read))
}

impl Shape {
    /// What the body gives for `slot`.
    fn next(&self, slot: usize, ir: &Ir) -> Value {
        self.body_exit.operands(ir)[slot]
    }

    /// The slot that `update` takes as `old` and gives back, where nothing else in the body sees either value.
    fn slot_updated_by(&self, update: Op, old: Value, ir: &Ir) -> Option<usize> {
        let slot = slot_of(old, self.body, ir)?;
        let has_one_use = |value: Value| real_uses(value, ir).len() == 1;
        require(before_identities(self.next(slot, ir), ir) == update.result(ir))?;
        (has_one_use(self.body.args(ir)[slot]) && has_one_use(update.result(ir))).then_some(slot)
    }

    fn array_write(&self, op: Op, ir: &Ir) -> Option<ArrayWrite> {
        let op = op.cast::<tf::TensorArrayWriteV3>(ir)?;
        let handle = slot_of(op.handle(ir), self.body, ir)?;
        let is_handed_on = slot_of(self.next(handle, ir), self.body, ir) == Some(handle);
        require(is_handed_on && real_uses(self.body.args(ir)[handle], ir).len() == 2)?;
        Some(ArrayWrite { op, handle, flow: self.slot_updated_by(*op, op.flow_in(ir), ir)? })
    }

    /// Adds an empty private function, after the body and named after it.
    fn add_body(&self, suffix: &str, inputs: &[Type], symbols: &mut SymbolInserter, ir: &mut Ir) -> Function {
        ir.set_cursor_location(self.body.location(ir));
        let (name, place) = (format!("{}/{suffix}", self.body.sym_name(ir)), Place::After(*self.body));
        let function = functions::add(ir, symbols, (name, place), inputs, |ir, _| *func::Return::new([]).insert(ir));
        ir.set_visibility(function, Visibility::Private);
        ir.cursor_before(function.returns(ir)[0]);
        function
    }
}

/// The op that makes the array of `write`, if `op` is the first to get it, and gets it once.
fn new_array(op: tf::While, write: &ArrayWrite, ir: &Ir) -> Option<tf::TensorArrayV3> {
    let (handle, block) = (op.input(ir)[write.handle], op.block(ir)?);
    let is_later = |user: &Op| block.find_ancestor(ir, *user).is_some_and(|user| op.is_before(ir, user));
    require(handle.users(ir).filter(|user| !is_later(user)).count() == 1)?;
    ir.producer(handle)
}

impl Finder {
    fn new(module: Module, ir: &Ir) -> Finder {
        Finder { silent: Quiet::new(module, ir, |_, _| false), reading: Quiet::new(module, ir, only_reads) }
    }

    fn shape(&self, op: tf::While, ir: &Ir) -> Option<Shape> {
        let [cond, body] = [op.cond_function(ir)?, op.body_function(ir)?].map(Func::function);
        let count = op.input(ir).len();
        let (cond_exit, body_exit) = (exit_of(cond, count, ir)?, exit_of(body, count, ir)?);
        require(cond.outputs(ir).len() == 1 && body.outputs(ir).len() == count)?;
        require(cond.children(ir).all(|op| self.silent.contains(op, ir)))?;
        let is_invariant = |&slot: &usize| slot_of(body_exit.operands(ir)[slot], body, ir) == Some(slot);
        let (invariant, changing) = (0..count).partition(is_invariant);
        let mut shape = Shape { cond, body, cond_exit, body_exit, changing, invariant, arrays: Vec::new() };
        let writes = body.children(ir).filter(|&op| !self.reading.contains(op, ir));
        shape.arrays = writes.map(|op| shape.array_write(op, ir)).collect::<Option<_>>()?;
        Some(shape)
    }

    /// The loops of `module` whose iterations may overlap, with what `plan` makes of their functions. Loops with the
    /// same functions share that, and inner loops come before the outer ones.
    fn loops<P>(&self, module: Module, ir: &Ir, plan: fn(Shape, &Ir) -> Option<P>) -> Vec<(tf::While, Rc<P>)>
    where
        P: AsRef<Shape>,
    {
        let (mut plans, mut found) = (Map::new(), Vec::new());
        let callers = CallGraph::of_references(ir, module).components().into_iter().flatten();
        for op in callers.filter(|it| it.parent(ir) == Some(*module)).flat_map(|it| it.walk::<tf::While>(ir)) {
            let known = plans.entry((op.cond(ir), op.body(ir)));
            let Some(plan) = known.or_insert_with(|| plan(self.shape(op, ir)?, ir).map(Rc::new)) else { continue };
            let shape: &Shape = (**plan).as_ref();
            let is_own = |write: &ArrayWrite| new_array(op, write, ir).is_some();
            let is_plain = op.operand_types(ir).into_iter().all(|ty| !tf_type::is_ref(ty));
            if op.parallel_iterations(ir) > 1 && is_plain && shape.arrays.iter().all(is_own) {
                found.push((op, plan.clone()));
            }
        }
        found
    }
}
