//! Fuses each `tf._TPUCompileMlir` and the `tf.TPUExecute` ops of its programs into a `tf.TPUCompileMlirAndExecute`.
//!
//! The new op stands at the first user of a program, since transfers from the host need its key. It takes and gives whole
//! tensors where the cores had shards, and takes over the bounds of `tf.SetStaticDimensionBounds`.

use relit_analysis::SideEffects;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, SetStaticDimensionBounds, TPUCompileMlir, TPUExecute};

use super::shards::{after_joins, before_splits};

pub static PASS: Pass =
    pass!("tfrt-fuse-tpu-compile-and-execute-ops", "Fuse the compilation of each TPU program with its run", run);

struct Fusion {
    compile: TPUCompileMlir,
    /// That of each core.
    executes: Vec<TPUExecute>,
    /// The new op goes before this one.
    place: Op,
    inputs: Vec<Value>,
    outputs: Vec<Value>,
    /// The ops that put the outputs together.
    joins: Vec<Op>,
}

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut compiles = function.walk::<TPUCompileMlir>(ir);
    compiles.retain(|compile| compile.users(ir).any(|user| user.is::<TPUExecute>(ir)));
    if compiles.is_empty() {
        return Ok(());
    }
    let (effects, mut fusions) = (SideEffects::new(ir, function), Vec::new());
    for compile in compiles {
        let fusion = Fusion::of(compile, ir)?;
        fusion.check_order(&effects, ir)?;
        fusions.push(fusion);
    }
    // One program's outputs may be another's inputs, so nothing is replaced until all new ops stand.
    let fused: Vec<_> = fusions.iter().map(|fusion| fusion.build(ir)).collect();
    let bounded = fusions.iter().flat_map(|fusion| &fusion.inputs);
    let bounds: Vec<SetStaticDimensionBounds> = bounded.filter_map(|&input| ir.producer(input)).collect();
    fusions.into_iter().zip(fused).for_each(|(fusion, fused)| fusion.replace(fused, ir));
    for op in bounds {
        if !op.is_erased(ir) {
            ir.cursor_before(op);
            let input = tf::edit::standing_for(op.output(ir), op.input(ir), ir);
            ir.replace(op, [input]);
        }
    }
    Ok(())
}

impl Fusion {
    fn of(compile: TPUCompileMlir, ir: &Ir) -> Result<Fusion, Diagnostic> {
        let mut checks = compile.compilation_status(ir).users(ir);
        let is_only_checked = checks.all(|user| user.is::<tf::TPUCompileSucceededAssert>(ir));
        ensure!(compile, ir, is_only_checked, "has a status that goes to more than assertions");
        let mut executes = Vec::new();
        for &program in compile.program(ir) {
            let runs: Vec<TPUExecute> = program.users(ir).filter_map(|user| user.cast(ir)).collect();
            let is_run_once =
                matches!(runs[..], [only] if only.block(ir) == compile.block(ir) && only.key(ir) == program);
            ensure!(compile, ir, is_run_once, "needs just one 'tf.TPUExecute' of each program, in its own block");
            executes.extend(runs);
        }
        let first = *executes.first().ok_or_else(|| compile.error(ir, "has no program"))?;
        let counts = |op: &TPUExecute| (op.args(ir).len(), op.results(ir).len());
        let is_uniform = executes.iter().all(|op| counts(op) == counts(&first));
        ensure!(compile, ir, is_uniform, "has programs with different numbers of inputs or results");

        let users = compile.program(ir).iter().flat_map(|program| program.users(ir));
        let users = users.filter_map(|user| compile.block(ir)?.find_ancestor(ir, user));
        let place = users.fold(*first, |first, next| if next.is_before(ir, first) { next } else { first });
        let (mut inputs, mut outputs, mut joins) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..first.args(ir).len() {
            let whole = before_splits(executes.iter().map(|op| op.args(ir)[index]).collect(), ir);
            let problem = || format!("has input {index} that is neither the same on all cores nor split among them");
            inputs.push(whole.ok_or_else(|| first.error(ir, problem()))?);
        }
        for index in 0..first.results(ir).len() {
            let whole = after_joins(executes.iter().map(|op| op.results(ir)[index]).collect(), ir);
            let problem = || format!("has result {index} that is used from several cores, but not concatenated");
            let (whole, tree) = whole.ok_or_else(|| first.error(ir, problem()))?;
            outputs.push(whole);
            joins.extend(tree);
        }
        Ok(Fusion { compile, executes, place, inputs, outputs, joins })
    }

    /// Refuses to move a run before an op that it must follow.
    fn check_order(&self, effects: &SideEffects, ir: &Ir) -> Verdict {
        let needed = self.inputs.iter().flat_map(|&input| match ir.producer::<SetStaticDimensionBounds>(input) {
            Some(bounds) => bounds.operands(ir).to_vec(),
            None => vec![input],
        });
        let own: Set<Op> = self.executes.iter().map(|op| **op).collect();
        let earlier = self.executes.iter().flat_map(|op| effects.predecessors(**op)).copied();
        let earlier = earlier.filter(|op| !own.contains(op) && !op.is::<SetStaticDimensionBounds>(ir));
        let mut required = needed.filter_map(|value| value.defining_op(ir)).chain(earlier);
        let is_late = |op: &Op| op.block(ir) == self.place.block(ir) && !op.is_before(ir, self.place);
        let Some(late) = required.find(is_late) else { return Ok(()) };
        let error = self.compile.error(ir, "cannot be fused at the first use of its programs");
        Err(error.note_at(late.location(ir), "the run must follow this later op"))
    }

    fn build(&self, ir: &mut Ir) -> tf::TPUCompileMlirAndExecute {
        let (compile, first) = (self.compile, self.executes[0]);
        ir.cursor_before(self.place);
        ir.set_cursor_location(first.location(ir));
        let (mut args, mut shapes, mut bounded) = (self.inputs.clone(), Vec::new(), Vec::new());
        for (arg, index) in args.iter_mut().zip(0..) {
            let Some(bounds) = ir.producer::<SetStaticDimensionBounds>(*arg) else { continue };
            let shape = bounds.static_shape(ir);
            let wide = shape.ty(ir).with_element(Type::i64());
            shapes.push(if shape.ty(ir) == wide { shape } else { tf::cast(ir, shape, wide) });
            bounded.push(index);
            *arg = bounds.input(ir);
        }
        tf::TPUCompileMlirAndExecute::new(args, shapes)
            .operands_with_static_shape(&bounded)
            .metadata(compile.metadata(ir))
            .mlir_module(compile.mlir_module(ir))
            .producer_name(first.read::<&str>(ir, "_producer_name").unwrap_or("default"))
            .result(first.key(ir).ty(ir))
            .results(ir.types_of(&self.outputs))
            .insert(ir)
    }

    fn replace(self, fused: tf::TPUCompileMlirAndExecute, ir: &mut Ir) {
        let results = fused.result_group(ir, 1).to_vec();
        self.outputs.into_iter().zip(results).for_each(|(old, new)| ir.replace_all_uses(old, new));
        let checks: Vec<Op> = self.compile.compilation_status(ir).users(ir).collect();
        let executes = self.executes.into_iter().map(|op| *op);
        self.joins.into_iter().rev().chain(executes).chain(checks).for_each(|op| _ = ir.erase(op));
        for program in self.compile.program(ir).to_vec() {
            ir.replace_all_uses(program, fused.rendezvous_key_base(ir));
        }
        ir.erase(self.compile);
    }
}
