//! Moves dynamic broadcasts up through elementwise ops and other broadcasts, so that what follows them can fuse.
//!
//! Each block is swept backwards, to find what each value is wanted as, and then forwards, to make that.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::DynamicBroadcastInDim;
use relit_hlo::twins::{self, Twin};
use relit_rewrite::prelude::*;

use super::{blocks, elementwise_operands};

pub static PASS: Pass =
    pass!("mhlo-broadcast-propagation", "Move dynamic broadcasts to the inputs of elementwise ops", run);

/// An op is computed anew for each way in which it is broadcast. Past this many, it is computed once and broadcast.
const MOST_COPIES: usize = 8;

/// One way to broadcast a value.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Target {
    /// The sizes at run time, and those that the type knows.
    sizes: Value,
    shape: &'static [i64],
    /// Where each axis of the value goes.
    axes: Vec<i64>,
}

impl Target {
    /// What a broadcast asks of its operand.
    fn of(op: Op, ir: &Ir) -> Option<(Value, Target)> {
        let op = twins::cast::<DynamicBroadcastInDim>(op, ir).filter(|op| is_plain(op.result_type(ir)))?;
        let (shape, axes) = (op.result_type(ir).shape()?, op.broadcast_dimensions(ir));
        Some((op.operand(ir), Target { sizes: op.output_dimensions(ir), shape, axes }))
    }

    fn suits(&self, ty: Type) -> bool {
        let fits =
            |(&size, &axis): (&i64, &i64)| size == 1 || relit_ir::compatible_dims(size, self.shape[axis as usize]);
        is_plain(ty)
            && ty.shape().is_some_and(|shape| shape.len() == self.axes.len() && shape.iter().zip(&self.axes).all(fits))
    }

    /// What `op` needs in order to give its result broadcast like this. `None` if it cannot.
    fn inputs(&self, op: Op, ir: &Ir) -> Option<Vec<(Value, Target)>> {
        let inputs = match Target::of(op, ir) {
            Some((operand, inner)) => {
                let axes = inner.axes.iter().map(|&axis| self.axes[axis as usize]).collect();
                vec![(operand, Target { axes, ..self.clone() })]
            }
            None => elementwise_operands(op, ir)?.into_iter().map(|operand| (operand, self.clone())).collect(),
        };
        inputs.iter().all(|(input, target)| target.suits(input.ty(ir))).then_some(inputs)
    }
}

/// Bounds and scales go by axis, which a broadcast would move.
fn is_plain(ty: Type) -> bool {
    ty.encoding().is_none() && ty.element().def().is_none()
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    for block in blocks(function, ir) {
        let mut sweep = Sweep::default();
        block.ops_reversed(ir).filter(|op| op.results(ir).len() == 1).for_each(|op| sweep.plan(op, ir));
        sweep.carry_out(block, ir);
    }
    Ok(())
}

#[derive(Default)]
struct Sweep {
    /// The ways in which each value is wanted.
    targets: Map<Value, Vec<Target>>,
    /// For each of those, the first broadcast that needs it. What is made for it goes before that.
    needed_at: Map<(Value, Target), Op>,
    /// The ops to compute anew, last first.
    remade: Vec<Op>,
    /// The broadcasts that moving starts from, last first.
    roots: Vec<Op>,
    /// The ops of both lists that are expected to lose all their uses.
    doomed: Set<Op>,
    made: Map<(Value, Target), Value>,
}

impl Sweep {
    fn want(&mut self, value: Value, target: Target, root: Op, ir: &Ir) {
        let first = self.needed_at.entry((value, target.clone())).or_insert_with(|| {
            self.targets.entry(value).or_default().push(target);
            root
        });
        *first = if root.is_before(ir, *first) { root } else { *first };
    }

    fn plan(&mut self, op: Op, ir: &Ir) {
        let result = op.result(ir);
        let targets = self.targets.get(&result).filter(|all| all.len() <= MOST_COPIES).cloned().unwrap_or_default();
        let inputs: Option<Vec<_>> = targets.iter().map(|target| target.inputs(op, ir)).collect();
        if let Some(inputs) = inputs.filter(|_| !targets.is_empty()) {
            for (target, inputs) in targets.into_iter().zip(inputs) {
                let root = self.needed_at[&(result, target)];
                inputs.into_iter().for_each(|(input, target)| self.want(input, target, root, ir));
            }
            self.remade.push(op);
            if op.users(ir).all(|user| self.doomed.contains(&user)) {
                self.doomed.insert(op);
                return;
            }
        }
        if let Some((operand, target)) = Target::of(op, ir).filter(|(operand, target)| target.suits(operand.ty(ir))) {
            self.want(operand, target, op, ir);
            self.roots.push(op);
            self.doomed.insert(op);
        }
    }

    fn carry_out(mut self, block: Block, ir: &mut Ir) {
        let (remade, roots) = (std::mem::take(&mut self.remade), std::mem::take(&mut self.roots));
        for &op in remade.iter().rev() {
            let result = op.result(ir);
            for target in self.targets[&result].clone() {
                let new = self.remake(op, &target, ir);
                self.made.insert((result, target), new);
            }
        }
        // A root may be the operand of another, so all are looked up before any is replaced.
        let result_of = |&root: &Op| Some((root, *self.made.get(&Target::of(root, ir)?)?));
        let results: Vec<(Op, Value)> = roots.iter().filter_map(result_of).collect();
        results.iter().for_each(|&(root, result)| ir.replace_results(root, &[result]));
        let old: Set<Op> = results.into_iter().map(|(root, _)| root).chain(remade).collect();
        for op in block.ops_reversed(ir).filter(|op| old.contains(op)).collect::<Vec<_>>() {
            if op.is_unused(ir) {
                ir.erase(op);
            }
        }
    }

    /// The result of `op` as `target`, computed from broadcast inputs.
    fn remake(&mut self, op: Op, target: &Target, ir: &mut Ir) -> Value {
        let inputs = target.inputs(op, ir).expect("the plan has found the inputs");
        let mut mapping = Mapping::new();
        inputs.iter().for_each(|(input, target)| mapping.insert(*input, self.broadcast(*input, target, ir)));
        if Target::of(op, ir).is_some() {
            return mapping.value(inputs[0].0);
        }
        ir.cursor_before(self.needed_at[&(op.result(ir), target.clone())]);
        let new = ir.clone_op(op, &mut mapping).result(ir);
        ir.set_type(new, Type::tensor(target.shape, new.ty(ir).element()));
        new
    }

    /// `value` as `target`: what has been made for that, or else a new broadcast.
    fn broadcast(&mut self, value: Value, target: &Target, ir: &mut Ir) -> Value {
        let key = (value, target.clone());
        let root = self.needed_at[&key];
        *self.made.entry(key).or_insert_with(|| {
            ir.cursor_before(root);
            let new = DynamicBroadcastInDim::new(value, target.sizes).broadcast_dimensions(&target.axes);
            new.beside(root, ir).result(Type::tensor(target.shape, value.ty(ir).element())).value(ir)
        })
    }
}
