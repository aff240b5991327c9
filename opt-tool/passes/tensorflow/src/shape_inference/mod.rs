//! Shape inference: makes the types of values, and of functions, as exact as the ops that compute them allow.
//!
//! Each function is swept until nothing changes, and a function whose results change puts its callers back in the
//! queue.

mod artifact;
mod callees;
mod constants;
mod handles;
mod host;
mod ops;
mod retype;
mod types;

use std::collections::VecDeque;

use relit_analysis::{recursive_functions, users_of_functions};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> = pass!("tf-shape-inference", "Refine the types of values and functions", run);

options! {
    pub struct Options {
        /// Infer in a module without tf.versions too
        without_version: bool,
        /// Sweeps over one function
        max_iterations: i64 = 10,
        /// Shapes for the arguments of main, as in 1,?,3:4
        input_arg_shapes: String,
        /// Refine the modules in tf.XlaCallModule too
        enable_stablehlo_propagation: bool,
    }
}

const DEFAULT_MAX_SWEEPS: usize = 10;

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let shapes = parse_shapes(&cx.input_arg_shapes);
    let shapes = shapes.ok_or_else(|| module.plain_error(ir, "Missing input argument shapes"))?;
    if !cx.without_version && !has_producer_version(module, ir) {
        return Ok(());
    }
    let mut inference = Inference::new(*module, ir, usize::try_from(cx.max_iterations).unwrap_or(0));
    inference.rewrites_artifacts = cx.enable_stablehlo_propagation;
    if !shapes.is_empty() {
        let main = ir.lookup_symbol(*module, "main".into()).and_then(|op| op.cast::<Function>(ir));
        let main = main.ok_or_else(|| module.plain_error(ir, "Input shapes provided but no `main` function found."))?;
        let (given, needed) = (shapes.len(), main.args(ir).len());
        ensure!(main, ir, given == needed, "has {needed} arguments, but {given} input shapes are given");
        let types: Vec<_> =
            main.inputs(ir).iter().zip(&shapes).map(|(&ty, shape)| types::meet_shape(ty, shape)).collect();
        inference.set_arguments(ir, main, &types);
    }
    inference.run(ir, module)
}

/// Reads `1,?,3:4` as two shapes.
fn parse_shapes(text: &str) -> Option<Vec<Vec<i64>>> {
    let size = |size: &str| match size.trim() {
        "?" | "-1" => Some(DYNAMIC),
        digits => digits.parse().ok().filter(|&size| size >= 0),
    };
    let shape = |shape: &str| shape.split(',').filter(|size| !size.is_empty()).map(size).collect();
    if text.is_empty() { Some(Vec::new()) } else { text.split(':').map(shape).collect() }
}

/// The rules of some ops have changed between versions, so TensorFlow leaves a graph without one alone.
fn has_producer_version(module: Module, ir: &Ir) -> bool {
    module.attr(ir, "tf.versions").and_then(|versions| versions.get("producer")?.as_i64()).is_some()
}

/// Infers the shapes in `function` and what it calls, given that its arguments have the types `inputs`.
/// Its callers are the caller's to update.
fn infer_function(function: Function, ir: &mut Ir, inputs: &[Type]) -> Verdict {
    let mut inference = Inference::new(function.parent(ir).unwrap_or(*function), ir, DEFAULT_MAX_SWEEPS);
    inference.set_arguments(ir, function, inputs);
    inference.infer(ir, function);
    inference.failure.map_or(Ok(()), Err)
}

struct Inference {
    max_sweeps: usize,
    callers: Map<Function, Vec<Op>>,
    /// Their arguments stay as declared, since each level of the recursion may have other shapes.
    recursive: Set<Function>,
    queue: VecDeque<Function>,
    queued: Set<Function>,
    /// How many functions are being inferred, each on behalf of the one before.
    depth: usize,
    inferred: Set<Function>,
    constants: constants::Constants,
    /// The ops that have had their diagnostic, which another sweep must not repeat.
    diagnosed: Set<Op>,
    /// Each `tf.XlaCallModule` whose program has been refined, with the operands that it had then.
    artifacts_tried: Set<(Op, Vec<Type>)>,
    /// Whether a refined program replaces the op's own.
    rewrites_artifacts: bool,
    /// Counts the changes of types, but not those within what an op runs, which settles by itself.
    changes: usize,
    failure: Option<Diagnostic>,
}

impl Inference {
    /// How deep calls are followed at once. Deeper callees wait in the queue.
    const MAX_DEPTH: usize = 64;

    fn new(root: Op, ir: &Ir, max_sweeps: usize) -> Inference {
        Inference {
            max_sweeps,
            callers: users_of_functions(root, ir),
            recursive: recursive_functions(root, ir),
            queue: VecDeque::new(),
            queued: Set::new(),
            depth: 0,
            inferred: Set::new(),
            constants: Default::default(),
            diagnosed: Set::new(),
            artifacts_tried: Set::new(),
            rewrites_artifacts: false,
            changes: 0,
            failure: None,
        }
    }

    fn run(mut self, ir: &mut Ir, module: Module) -> Verdict {
        let mut functions = module.body_block(ir).ops_of::<Func>(ir);
        functions.sort_by_key(|function| function.sym_name(ir) != "main");
        functions.into_iter().for_each(|function| self.enqueue(function.function()));
        while let Some(function) = self.queue.pop_front().filter(|_| self.failure.is_none()) {
            self.queued.remove(&function);
            self.infer(ir, function);
        }
        self.failure.map_or(Ok(()), Err)
    }

    fn enqueue(&mut self, function: Function) {
        if self.queued.insert(function) {
            self.queue.push_back(function);
        }
    }

    fn callers(&self, function: Function) -> &[Op] {
        self.callers.get(&function).map_or(&[], Vec::as_slice)
    }

    fn infer(&mut self, ir: &mut Ir, function: Function) {
        if self.depth == Self::MAX_DEPTH {
            return self.enqueue(function);
        }
        self.inferred.insert(function);
        self.depth += 1;
        let has_settled = self.settle(ir, function.body(ir));
        self.depth -= 1;
        if !has_settled && self.depth > 0 {
            self.enqueue(function);
        } else if !has_settled {
            let message = format!("shape inference did not reach convergence after {}", self.max_sweeps);
            self.failure = Some(function.plain_error(ir, message));
        }
        if self.update_results(ir, function) {
            let callers = self.callers(function).iter().filter_map(|caller| caller.enclosing::<Function>(ir));
            callers.collect::<Vec<_>>().into_iter().for_each(|caller| self.enqueue(caller));
        }
    }

    /// Sweeps over `region` until no type changes. Returns whether that took no more sweeps than are allowed.
    fn settle(&mut self, ir: &mut Ir, region: Region) -> bool {
        (0..self.max_sweeps).any(|_| {
            let before = self.changes;
            region.walk::<Op>(ir).into_iter().for_each(|op| self.visit(ir, op));
            self.changes == before
        })
    }

    fn report_once(&mut self, ir: &Ir, op: Op, diagnostic: Diagnostic) {
        if self.diagnosed.insert(op) {
            ir.report(diagnostic);
        }
    }
}
