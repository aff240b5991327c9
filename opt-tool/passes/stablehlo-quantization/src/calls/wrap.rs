//! Moves each run of StableHLO ops in the main function, and in those that it calls, behind a `tf.XlaCallModule`, so
//! that TensorFlow can run the model to calibrate it.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_hlo::stablehlo::{Constant, CustomCall};
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_layers::lifting::LIFTED;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, PartitionedCall, StatefulPartitionedCall};

use super::new_call;

pub static PASS: Pass = pass!(
    "tf-stablehlo-replace-stablehlo-ops-in-main-function-with-xla-call-module-ops",
    "Wrap the stablehlo ops of the main function in tf.XlaCallModule",
    run
);

/// Each user gets its own copy of a constant up to this size, since shapes can only be refined from constants at hand.
const SMALL_CONSTANT: i64 = 32;

/// An earlier op joins a run together with its other users, if they end within this many steps.
const FURTHEST_USER: usize = 5;

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let main = ["main", "serving_default"].into_iter().find_map(|name| ir.lookup_symbol(*module, name.into()));
    let Some(main) = main.and_then(|main| main.cast::<Func>(ir)) else { return Ok(()) };
    let mut wrapper = Wrapper { module, inserter: SymbolInserter::new(module), count: 0, ranks: Map::new() };
    let (mut pending, mut seen) = (vec![main], Set::new());
    while let Some(function) = pending.pop() {
        let Some(body) = function.body(ir).only_block(ir).filter(|_| seen.insert(*function)) else { continue };
        for kind in [PartitionedCall::DEF, StatefulPartitionedCall::DEF] {
            let calls = body.ops(ir).filter(|op| op.def(ir) == kind);
            let callees = calls.filter_map(|call| tf::function_of(call, ir, "f"));
            // The others will be inlined.
            pending.extend(callees.filter(|callee| callee.has_attr(ir, "tf._noinline")));
        }
        copy_small_constants(body, ir);
        wrapper.wrap_runs(body, ir);
    }
    for function in module.walk::<Func>(ir) {
        ir.remove_attr(function, LIFTED);
    }
    Ok(())
}

fn copy_small_constants(body: Block, ir: &mut Ir) {
    for constant in body.ops_of::<Constant>(ir) {
        if constant.result_type(ir).element_count().is_some_and(|count| count <= SMALL_CONSTANT) {
            let uses: Vec<_> = constant.result(ir).uses(ir).collect();
            ir.cursor_after(constant);
            for &operand in &uses[..uses.len().saturating_sub(1)] {
                let copy = ir.clone_op(constant, &mut Mapping::new());
                ir.set_use(operand, copy.result(ir));
            }
        }
    }
}

/// Whether an op belongs in a program. Arithmetic on shapes does, since TensorFlow has no `index`.
fn is_inner(op: Op, ir: &Ir) -> bool {
    matches!(op.dialect_name(ir), "stablehlo" | "shape")
}

/// What an op reads, in its regions too.
fn reads(op: Op, ir: &Ir) -> Vec<Value> {
    [op.operands(ir), &op.captures(ir)].concat()
}

/// The ops of one program, last to first.
#[derive(Default)]
struct Run {
    ops: Vec<Op>,
    members: Set<Op>,
    /// All that they read, in the order in which it was met.
    reads: Vec<Value>,
}

impl Run {
    fn add(&mut self, op: Op, ir: &Ir) {
        if self.members.insert(op) {
            self.ops.push(op);
            self.reads.extend(reads(op, ir));
        }
    }

    /// Takes in the earlier ops that it depends on, where only it and ops that can come along use them.
    fn grow(&mut self, body: Block, ir: &Ir) {
        let mut next = 0;
        while let Some(&value) = self.reads.get(next) {
            next += 1;
            let Some(op) = value.defining_op(ir).filter(|op| !self.members.contains(op)) else { continue };
            let mut movers = Vec::new();
            if self.can_take(op, body, 0, &mut movers, ir) {
                movers.into_iter().for_each(|op| self.add(op, ir));
            }
        }
    }

    /// Whether `op` and its users can move down to the run. Lists them, each after its users.
    fn can_take(&self, op: Op, body: Block, depth: usize, movers: &mut Vec<Op>, ir: &Ir) -> bool {
        if self.members.contains(&op) || movers.contains(&op) {
            return true;
        }
        let is_assertion = op.cast::<CustomCall>(ir).is_some_and(|call| call.call_target_name(ir) == "shape_assertion");
        let can_move = op.block(ir) == Some(body) && is_inner(op, ir) && (is_assertion || op.is_effect_free(ir));
        let mut users = op.users(ir).map(|user| body.find_ancestor(ir, user).unwrap_or(user));
        let fits = can_move && depth < FURTHEST_USER && users.all(|it| self.can_take(it, body, depth + 1, movers, ir));
        movers.push(op);
        fits
    }
}

struct Wrapper {
    module: Module,
    inserter: SymbolInserter,
    count: usize,
    /// The order in which values are first read, going backwards. It is that of a program's results.
    ranks: Map<Value, usize>,
}

impl Wrapper {
    fn wrap_runs(&mut self, body: Block, ir: &mut Ir) {
        let mut run = Run::default();
        for op in body.ops_reversed(ir).collect::<Vec<_>>() {
            if op.block(ir) != Some(body) {
                continue;
            }
            if is_inner(op, ir) {
                run.add(op, ir);
            } else {
                self.wrap(std::mem::take(&mut run), body, ir);
                self.note(&reads(op, ir));
            }
        }
        self.wrap(run, body, ir);
    }

    fn note(&mut self, values: &[Value]) {
        for &value in values {
            let rank = self.ranks.len();
            self.ranks.entry(value).or_insert(rank);
        }
    }

    fn wrap(&mut self, mut run: Run, body: Block, ir: &mut Ir) -> Rewrite {
        let last = *run.ops.first()?;
        run.grow(body, ir);
        let is_member = |op: Op| body.find_ancestor(ir, op).is_some_and(|op| run.members.contains(&op));
        let mut seen = Set::new();
        let is_input = |value: &Value| !value.defining_op(ir).is_some_and(is_member) && seen.insert(*value);
        let inputs: Vec<Value> = run.reads.iter().copied().filter(is_input).collect();
        let results = run.ops.iter().flat_map(|op| op.results(ir)).copied();
        let mut outputs: Vec<Value> = results.filter(|value| !value.users(ir).all(is_member)).collect();
        outputs.sort_by_key(|value| self.ranks.get(value).copied());
        self.note(&inputs);

        let (location, after) = (self.module.location(ir), last.next(ir)?);
        let types = [&[Type::tensor(&[], Type::i32())], &ir.types_of(&inputs)[..]].concat();
        let signature = Type::function(&types[..], ir.types_of(&outputs));
        let function = Func::declare(format!("_stablehlo_main_{}", self.count), signature).at(location).detached(ir);
        self.count += 1;
        self.inserter.insert(ir, function, Some(Place::Start(self.module.body_block(ir))));
        ir.set_visibility(function, Visibility::Private);
        let new = new_call(function, &inputs, &["CPU", "TPU"], ir).at(location);
        let call = ir.at(Place::Before(after), |ir| new.insert(ir));

        let program = ir.add_block(function.body(ir), &types);
        for op in in_order(&run, ir) {
            ir.move_op(op, Place::End(program));
        }
        for (index, &output) in outputs.iter().enumerate() {
            ir.replace_uses_if(output, call.results(ir)[index], |it, ir| !function.contains(ir, it.user(ir)));
        }
        let mut arguments = Mapping::new();
        arguments.insert_all(&inputs, &program.args(ir)[1..]);
        relit_analysis::outline::remap_operands(ir, function.body(ir), &arguments);
        ir.at(Place::End(program), |ir| Return::new(outputs).at(location).insert(ir));
        Some(())
    }
}

/// The ops first to last. One that joined late may have to wait for its operands.
fn in_order(run: &Run, ir: &Ir) -> Vec<Op> {
    let (mut pending, mut placed, mut order) = (run.ops.clone(), Set::new(), Vec::new());
    while let Some(&op) = pending.last() {
        let sources = reads(op, ir).into_iter().filter_map(|value| value.defining_op(ir));
        let awaited: Vec<Op> = sources.filter(|it| run.members.contains(it) && !placed.contains(it)).collect();
        if awaited.is_empty() {
            order.extend(pending.pop().filter(|&op| placed.insert(op)));
        }
        pending.extend(awaited);
    }
    order
}
