//! Turns a loop into a `tf_mlrt.tf_async_while`, which starts an iteration as soon as its condition is known.
//!
//! That pays if the body finishes all that the condition reads before some other value. The new body awaits each changing
//! value at its first use and hands on the next as soon as it has it. Its ops are sorted by their distance from the
//! arguments, so that both come early. The loop's results are awaited at their first use, or the next side effect.

use relit_analysis::outline::outline_copies;
use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{mlrt, tf_mlrt};
use relit_tensorflow_dialects::tf;

use super::{Finder, Shape};
use crate::mlrt::awaits::replace_with_await;
use crate::streams;

pub static PASS: Pass = pass!("tf-mlrt-async-while", "Let each iteration of a loop start before the last ends", run);

struct Plan {
    shape: Shape,
    /// The slots that the condition reads.
    tested: Vec<usize>,
}

impl AsRef<Shape> for Plan {
    fn as_ref(&self) -> &Shape {
        &self.shape
    }
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let finder = Finder::new(module, ir);
    let loops = finder.loops(module, ir, Plan::new);
    let writes = next_writes(&loops.iter().map(|&(op, _)| *op).collect::<Vec<_>>(), &finder, ir);
    let (mut symbols, mut predicates, mut bodies) = (SymbolInserter::new(module), Map::new(), Map::new());
    for (op, plan) in loops {
        let Shape { cond, body, .. } = plan.shape;
        let predicate = *predicates.entry(cond).or_insert_with(|| plan.add_predicate(&mut symbols, ir));
        let body = *bodies.entry((cond, body)).or_insert_with(|| plan.add_body(predicate, &mut symbols, ir));
        let futures = plan.start(op, predicate, body, ir);
        // A loop that writes to an array must end before anything else touches that.
        let limit = if plan.shape.arrays.is_empty() { writes.get(&*op).copied() } else { op.next(ir) };
        op.results(ir).to_vec().into_iter().zip(futures).for_each(|(old, new)| replace_with_await(old, new, limit, ir));
        ir.erase(op);
    }
    Ok(())
}

/// For each of `loops`, the next op of its block that may change what it reads.
fn next_writes(loops: &[Op], finder: &Finder, ir: &Ir) -> Map<Op, Op> {
    let mut found = Map::new();
    for block in loops.iter().filter_map(|op| op.block(ir)).collect::<Set<Block>>() {
        // The blocks that follow may write too.
        let mut next = block.last_op(ir);
        for op in block.ops_reversed(ir) {
            found.extend(next.filter(|_| op.is::<tf::While>(ir)).map(|next| (op, next)));
            if !finder.reading.contains(op, ir) {
                next = Some(op);
            }
        }
    }
    found
}

/// Sorts the ops of `body` by the longest path that leads to them. Constants come first.
fn sort_by_depth(body: Function, exit: Op, ir: &mut Ir) {
    let (mut ops, mut depths) = (Vec::from_iter(body.children(ir).filter(|&op| op != exit)), Map::<Op, usize>::new());
    for &op in &ops {
        let deepest = streams::inputs(op, ir).filter_map(|input| depths.get(&input.defining_op(ir)?)).max();
        let depth = if op.has(ir, Flags::CONSTANT_LIKE) { 0 } else { deepest.unwrap_or(&0) + 1 };
        depths.insert(op, depth);
    }
    ops.sort_by_key(|op| depths[op]);
    ops.into_iter().for_each(|op| ir.move_op(op, Place::Before(exit)));
}

impl Plan {
    fn new(shape: Shape, ir: &Ir) -> Option<Plan> {
        let answer = shape.cond.outputs(ir)[0];
        require(answer.element() == Type::i1() && answer.rank().is_none_or(|rank| rank == 0))?;
        let is_tested = |slot: &usize| !shape.cond.args(ir)[*slot].is_unused(ir);
        let positions: Map<Op, usize> = shape.body.children(ir).zip(1..).collect();
        let finished = |slot: usize| shape.next(slot, ir).defining_op(ir).map_or(0, |op| positions[&op]);
        let (tested, others): (Vec<usize>, Vec<usize>) = shape.changing.iter().copied().partition(is_tested);
        require(tested.into_iter().map(finished).max()? < others.into_iter().map(finished).max()?)?;
        Some(Plan { tested: (0..shape.cond.inputs(ir).len()).filter(is_tested).collect(), shape })
    }

    /// Adds a copy of the condition that takes only what it reads.
    fn add_predicate(&self, symbols: &mut SymbolInserter, ir: &mut Ir) -> Name {
        let Shape { cond, cond_exit, .. } = self.shape;
        let tested: Vec<Value> = self.tested.iter().map(|&slot| cond.args(ir)[slot]).collect();
        let ops: Vec<Op> = cond.children(ir).filter(|&op| op != cond_exit).collect();
        let (name, answer) =
            (format!("{}/TfMlrtAsyncWhilePredicate", cond.sym_name(ir)), cond_exit.operands(ir).to_vec());
        ir.set_cursor_location(cond.location(ir));
        let predicate = outline_copies(ir, &ops, name, &tested, &answer);
        symbols.insert(ir, predicate, Some(Place::After(*cond)))
    }

    /// Calls `predicate` at the cursor, on the `value` of each slot that it reads.
    fn ask(&self, predicate: Name, value: impl Fn(usize, &Ir) -> Value, ir: &mut Ir) -> Value {
        let arguments: Vec<Value> = self.tested.iter().map(|&slot| value(slot, ir)).collect();
        tf::edit::partitioned_call(Attr::symbol(predicate), &arguments).results(self.shape.cond.outputs(ir)).value(ir)
    }

    /// The body takes the promise of the next condition, each changing value's future and promise, and the invariants.
    fn add_body(&self, predicate: Name, symbols: &mut SymbolInserter, ir: &mut Ir) -> Name {
        let Shape { body, body_exit, ref changing, ref invariant, .. } = self.shape;
        sort_by_depth(body, body_exit, ir);
        let old_args = body.args(ir).to_vec();
        let invariants: Vec<Value> = invariant.iter().map(|&slot| old_args[slot]).collect();
        let pairs = [mlrt::future(), mlrt::promise()].repeat(changing.len());
        let inputs = [vec![mlrt::promise()], pairs, ir.types_of(&invariants)].concat();
        let function = self.shape.add_body("TfMlrtAsyncWhileBody", &inputs, symbols, ir);
        let args = function.args(ir).to_vec();
        let (pairs, plain) = args[1..].split_at(2 * changing.len());
        let mut iteration = Iteration { copies: Mapping::new(), futures: Map::new() };
        iteration.copies.insert_all(&invariants, plain);
        // The slots that each op finishes, with their promises. Those that only get an argument need no op.
        let mut finishes = Map::<Option<Op>, Vec<(usize, Value)>>::new();
        for (&slot, pair) in changing.iter().zip(pairs.chunks(2)) {
            iteration.futures.insert(old_args[slot], pair[0]);
            finishes.entry(self.shape.next(slot, ir).defining_op(ir)).or_default().push((slot, pair[1]));
        }
        let is_changing = |slot: usize| changing.binary_search(&slot).is_ok();
        let mut unfinished: Set<usize> = self.tested.iter().copied().filter(|&slot| is_changing(slot)).collect();
        let ops: Vec<Op> = body.children(ir).filter(|&op| op != body_exit).collect();
        for op in ops.into_iter().map(Some).chain([None]) {
            op.into_iter().for_each(|op| iteration.copy(op, ir));
            for (slot, promise) in finishes.remove(&op).unwrap_or_default() {
                tf_mlrt::TfPromise::new(promise, iteration.get(self.shape.next(slot, ir), ir)).insert(ir);
                if unfinished.remove(&slot) && unfinished.is_empty() {
                    let next =
                        |slot, ir: &Ir| if is_changing(slot) { self.shape.next(slot, ir) } else { old_args[slot] };
                    let answer = self.ask(predicate, |slot, ir| iteration.copies.value(next(slot, ir)), ir);
                    tf_mlrt::TfPromise::new(args[0], answer).insert(ir);
                }
            }
        }
        function.sym_name(ir)
    }

    /// Starts the new loop before `op`, and returns the future of each slot.
    fn start(&self, op: tf::While, predicate: Name, body: Name, ir: &mut Ir) -> Vec<Value> {
        let slots = [&self.shape.changing[..], &self.shape.invariant].concat();
        let arguments: Vec<Value> = slots.iter().map(|&slot| op.input(ir)[slot]).collect();
        ir.cursor_before(op);
        let answer = self.ask(predicate, |slot, ir| op.input(ir)[slot], ir);
        let new = tf_mlrt::TfAsyncWhile::new(answer, arguments).body_fn(body);
        let new = new.invariant_size(self.shape.invariant.len() as i64);
        let new = new.results(vec![mlrt::future(); 1 + slots.len()]).insert(ir);
        let mut futures: Vec<(usize, Value)> = slots.into_iter().zip(new.results(ir)[1..].iter().copied()).collect();
        futures.sort_by_key(|&(slot, _)| slot);
        futures.into_iter().map(|(_, future)| future).collect()
    }
}

/// The new body, while it is being written at the cursor.
struct Iteration {
    copies: Mapping,
    /// The future of each old argument that has not been awaited yet.
    futures: Map<Value, Value>,
}

impl Iteration {
    fn get(&mut self, old: Value, ir: &mut Ir) -> Value {
        if let Some(future) = self.futures.remove(&old) {
            self.copies.insert(old, tf_mlrt::TfAwait::new(future).result(old.ty(ir)).value(ir));
        }
        self.copies.value(old)
    }

    fn copy(&mut self, op: Op, ir: &mut Ir) {
        streams::inputs(op, ir).collect::<Vec<_>>().into_iter().for_each(|input| _ = self.get(input, ir));
        ir.clone_op(op, &mut self.copies);
    }
}
