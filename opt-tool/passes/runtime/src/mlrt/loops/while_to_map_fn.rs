//! Turns a loop that `tf.map_fn` made into a `tf_mlrt.tf_map_fn`, which starts all iterations at once.
//!
//! Such a loop changes only one or two counters, which go from 0 in steps of 1, and lists or tensor arrays, of which it
//! sets one element in each iteration. It ends when a counter reaches the size with which those were made.
//! The new body computes its elements first, and then awaits the lists, sets them and hands them on.

use relit_core_dialects::builtin::Module;
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{mlrt, tf_mlrt, tfrt};
use relit_tensorflow_dialects::{tf, tf_type};

use super::{Finder, Shape, before_identities, new_array, slot_of};

pub static PASS: Pass = pass!("tf-mlrt-while-to-map-fn", "Run the iterations of loops that map side by side", run);

/// The iterations fill the threads already, so no cost is worth another.
const NO_STREAMS: i64 = u32::MAX as i64;

struct Plan {
    shape: Shape,
    counters: Vec<usize>,
    /// The slot of each list or flow, and the op that sets its element.
    lists: Vec<(usize, Op)>,
    bounds: Vec<Bound>,
}

/// What a counter must stay below.
#[derive(Clone, Copy)]
enum Bound {
    Constant(i64),
    Slot(usize),
}

impl AsRef<Shape> for Plan {
    fn as_ref(&self) -> &Shape {
        &self.shape
    }
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut symbols, mut bodies) = (SymbolInserter::new(module), Map::new());
    for (op, plan) in Finder::new(module, ir).loops(module, ir, Plan::new) {
        let Some(count) = plan.count(op, ir) else { continue };
        let body = *bodies.entry(plan.shape.body).or_insert_with(|| plan.add_body(&mut symbols, ir));
        plan.replace(op, count, body, ir);
    }
    Ok(())
}

/// The number in a constant `i32` without dimensions.
fn scalar(value: Value, ir: &Ir) -> Option<i64> {
    let constant = before_identities(value, ir).dense(ir)?;
    (constant.ty() == Type::tensor(&[], Type::i32())).then(|| constant.i64(0))
}

fn counts_up(shape: &Shape, slot: usize, ir: &Ir) -> bool {
    let sum = before_identities(shape.next(slot, ir), ir).defining_op(ir);
    let sum = sum.filter(|sum| sum.is::<tf::AddV2>(ir) || sum.is::<tf::Add>(ir));
    let Some(&[a, b]) = sum.map(|sum| sum.operands(ir)) else { return false };
    [(a, b), (b, a)]
        .into_iter()
        .any(|(old, step)| slot_of(old, shape.body, ir) == Some(slot) && scalar(step, ir) == Some(1))
}

/// The op that sets an element of the list in `slot`.
fn list_update(shape: &Shape, slot: usize, ir: &Ir) -> Option<Op> {
    if let Some(write) = shape.arrays.iter().find(|write| write.flow == slot) {
        return Some(*write.op);
    }
    let set = ir.producer::<tf::TensorListSetItem>(before_identities(shape.next(slot, ir), ir))?;
    (shape.slot_updated_by(*set, set.input_handle(ir), ir) == Some(slot)).then_some(*set)
}

/// The bounds in the condition, if all that it says is that counters are below them.
fn bounds(shape: &Shape, counters: &[usize], ir: &Ir) -> Option<Vec<Bound>> {
    let (mut bounds, mut pending, mut seen) = (Vec::new(), shape.cond_exit.operands(ir).to_vec(), Set::new());
    while let Some(test) = pending.pop() {
        let test = test.defining_op(ir)?;
        if test.is::<tf::LogicalAnd>(ir) || test.is::<tf::ToBool>(ir) || test.is::<tf::Identity>(ir) {
            pending.extend(test.operands(ir).iter().filter(|&&operand| seen.insert(operand)));
            continue;
        }
        let less = test.cast::<tf::Less>(ir)?;
        require(counters.contains(&slot_of(less.x(ir), shape.cond, ir)?))?;
        let slot = slot_of(less.y(ir), shape.cond, ir).filter(|slot| shape.invariant.contains(slot));
        bounds.push(slot.map(Bound::Slot).or(scalar(less.y(ir), ir).map(Bound::Constant))?);
    }
    Some(bounds)
}

/// Whether the new body, which returns nothing, can use the input of `identity` in its place.
fn is_needless(identity: tf::Identity, ir: &Ir) -> bool {
    let (input, output) = (identity.input(ir), identity.result(ir));
    let takes_any_type =
        |user: Op| tf::is_tf_op(user, ir) || Some(user) == identity.block(ir).and_then(|it| it.last_op(ir));
    !tf_type::is_ref(input.ty(ir)) && output.users(ir).all(takes_any_type)
}

impl Plan {
    fn new(shape: Shape, ir: &Ir) -> Option<Plan> {
        let (counters, lists): (Vec<usize>, Vec<usize>) =
            shape.changing.iter().partition(|&&slot| counts_up(&shape, slot, ir));
        require((1..=2).contains(&counters.len()) && !lists.is_empty())?;
        let lists =
            lists.into_iter().map(|slot| Some((slot, list_update(&shape, slot, ir)?))).collect::<Option<_>>()?;
        Some(Plan { bounds: bounds(&shape, &counters, ir)?, shape, counters, lists })
    }

    /// The size of the lists of `op`, if that is how often it runs.
    fn count(&self, op: tf::While, ir: &Ir) -> Option<Value> {
        let inputs = op.input(ir);
        require(self.counters.iter().all(|&slot| scalar(inputs[slot], ir) == Some(0)))?;
        let size = |&(slot, _): &(usize, Op)| match self.shape.arrays.iter().find(|write| write.flow == slot) {
            Some(write) => Some(new_array(op, write, ir)?.size(ir)),
            None => Some(ir.producer::<tf::TensorListReserve>(before_identities(inputs[slot], ir))?.num_elements(ir)),
        };
        let sizes = self.lists.iter().map(size).collect::<Option<Vec<Value>>>()?;
        let (count, number) = (sizes[0], scalar(sizes[0], ir));
        let is_count = |value: Value| {
            before_identities(value, ir) == before_identities(count, ir)
                || number.is_some() && scalar(value, ir) == number
        };
        let is_reached = |&bound: &Bound| match bound {
            Bound::Constant(bound) => number == Some(bound),
            Bound::Slot(slot) => is_count(inputs[slot]),
        };
        (sizes.iter().copied().all(is_count) && self.bounds.iter().all(is_reached)).then_some(count)
    }

    /// The body takes each list's future and promise, two counters and the invariants.
    fn add_body(&self, symbols: &mut SymbolInserter, ir: &mut Ir) -> Name {
        let Shape { body, invariant, .. } = &self.shape;
        let old_args = body.args(ir).to_vec();
        let slots = [&[self.counters[0], self.counters[self.counters.len() - 1]], &invariant[..]].concat();
        let mut inputs = [mlrt::future(), mlrt::promise()].repeat(self.lists.len());
        let mut arg_attrs = vec![Attr::dictionary([]); inputs.len()];
        let old_attrs = body.arg_dictionaries(ir);
        inputs.extend(slots.iter().map(|&slot| old_args[slot].ty(ir)));
        arg_attrs.extend(slots.iter().map(|&slot| old_attrs[slot]));
        let function = self.shape.add_body("MapFnBody", &inputs, symbols, ir);
        function.set_dictionaries(ir, Function::ARG_ATTRS, arg_attrs);
        ir.set_attr(function, tfrt::COST_THRESHOLD, Attr::i64(NO_STREAMS));

        let (args, mut copies) = (function.args(ir).to_vec(), Mapping::new());
        let (pairs, plain) = args.split_at(2 * self.lists.len());
        slots.iter().zip(plain).for_each(|(&slot, &arg)| copies.insert(old_args[slot], arg));
        let mut last_ops = Vec::new();
        for (&(slot, _), pair) in self.lists.iter().zip(pairs.chunks(2)) {
            let list = tf_mlrt::TfAwait::new(pair[0]).result(old_args[slot].ty(ir)).insert(ir);
            copies.insert(old_args[slot], list.result(ir));
            last_ops.push(*list);
        }
        for op in body.children(ir).filter(|&op| op != self.shape.body_exit).collect::<Vec<_>>() {
            match op.cast::<tf::Identity>(ir).filter(|&identity| is_needless(identity, ir)) {
                Some(identity) => copies.insert(identity.result(ir), copies.value(identity.input(ir))),
                None => _ = ir.clone_op(op, &mut copies),
            }
        }
        let updated: Vec<Value> = self.lists.iter().map(|(_, update)| copies.value(update.result(ir))).collect();
        last_ops.extend(updated.iter().filter_map(|list| list.defining_op(ir)));
        let exit = function.returns(ir)[0];
        last_ops.into_iter().for_each(|op| ir.move_op(op, Place::Before(exit)));
        updated
            .into_iter()
            .zip(pairs.chunks(2))
            .for_each(|(list, pair)| _ = tf_mlrt::TfPromise::new(pair[1], list).insert(ir));
        function.sym_name(ir)
    }

    fn replace(&self, op: tf::While, count: Value, body: Name, ir: &mut Ir) {
        let (mut finals, outputs) = (op.input(ir).to_vec(), op.results(ir).to_vec());
        let lists: Vec<Value> = self.lists.iter().map(|&(slot, _)| finals[slot]).collect();
        let invariants: Vec<Value> = self.shape.invariant.iter().map(|&slot| finals[slot]).collect();
        let types: Vec<Type> = self.lists.iter().map(|&(slot, _)| outputs[slot].ty(ir)).collect();
        ir.cursor_before(op);
        let map = tf_mlrt::TfMapFn::new(count, &lists, invariants).body_fn(body);
        let map = map.num_tensor_list_or_flow_in(lists.len() as i64).results(types).insert(ir);
        self.counters.iter().for_each(|&slot| finals[slot] = count);
        self.lists.iter().zip(map.results(ir)).for_each(|(&(slot, _), &list)| finals[slot] = list);
        let finals: Vec<Value> =
            outputs.into_iter().zip(finals).map(|(old, new)| tf::edit::standing_for(old, new, ir)).collect();
        ir.replace(op, finals);
    }
}
