//! Lowers functions of TensorFlow ops to TFRT, where each op runs as soon as its operands are ready.
//!
//! - Each function takes and returns a chain ahead of its tensors, and chains keep side effects in order.
//! - An op on a GPU runs through `corert`. Any other falls back on TensorFlow's kernel, which `_tfrt_fallback_init`
//!   makes, and gets a key and a cost.
//! - With `target-gpu`, a `tf.XlaLaunch` on a GPU gets its tensors from the host, and gives its results back.
//! - Calls, branches and loops become those of `tfrt`.
//!
//! Reference types, regions and functions of several blocks are refused, and with `target-tpurt` so are TPU programs.

mod attrs;
mod chains;
mod control_flow;
mod gpu;
mod kernels;

use std::rc::Rc;

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{self, Func};
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{tfrt, tfrt_fallback, tfrt_fallback_async};

use self::chains::{Chains, Order};
use crate::cost::Costs;
use crate::lowering::{self, Loops, Lowered};
use crate::variables::is_variable;

pub static PASS: Pass<Options> = pass!("tf-to-tfrt", "Lower TensorFlow ops to TFRT", run);

options! {
    pub struct Options {
        /// Refuse TPU programs, rather than run them with TensorFlow's kernels
        target_tpurt: bool,
        /// There is no selector of TPU cores
        tpu_use_core_selector: CoreSelector,
        ..scheduling: Scheduling,
        ..gpu: Gpu,
    }
}

options! {
    /// How the programs run that XLA compiles for a GPU.
    pub struct Gpu {
        /// Transfer the tensors of each tf.XlaLaunch on a GPU from and to the host
        target_gpu: bool,
        /// With target-gpu, let one op of the runtime compile, transfer and run
        use_gpu_compile_and_execute_op: bool,
    }
}

options! {
    /// How the runtime is to spread the work over its threads.
    pub struct Scheduling {
        /// The cost below which work gets no thread of its own
        tfrt_cost_threshold: i64 = 1,
        /// Let the runtime merge streams that wait for each other
        tfrt_merge_inter_dependent_streams: bool = true,
        /// Let a loop run several iterations at once
        enable_while_parallel_iterations: bool,
    }
}

choices! {
    pub enum CoreSelector {
        None = "false",
    }
}

patterns! {
    static PATTERNS for Lowering = [
        ..lowering::REFUSALS,
        Lowering::signature,
        Lowering::exit,
        ..control_flow::PATTERNS,
        ..gpu::PATTERNS,
        ..kernels::PATTERNS,
    ];
}

/// What lasts from one function to the next.
struct Shared {
    options: Options,
    loops: Loops,
    /// The op that runs each kernel, by key, and the number of its arguments.
    kernels: Vec<(Op, usize)>,
}

/// The lowering of one function.
struct Lowering {
    shared: Shared,
    chains: Chains,
    costs: Costs,
    /// The op handler of each device so far.
    handlers: Map<&'static str, Value>,
    /// Where each tensor or handle is that an op has made.
    devices: Map<Value, &'static str>,
    /// What the reads of variables and stored values have been lowered to.
    variables: Set<Value>,
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let (functions, order) = (lowering::functions_of(module, ir)?, Rc::new(Order::of(module, &cx.gpu, ir)));
    let loops = Loops::new(module, &control_flow::LOOP_OPS);
    let mut shared = Shared { options: Options::clone(cx), loops, kernels: Vec::new() };
    for function in functions {
        let (chains, costs) = (Chains::new(order.clone(), function), Costs::of(function, ir));
        let mut lowering =
            Lowering { shared, chains, costs, handlers: Map::new(), devices: Map::new(), variables: Set::new() };
        lowering.run(function, ir)?;
        shared = lowering.shared;
    }
    ir.set_attr(module, tfrt::COST_THRESHOLD, Attr::i64(cx.scheduling.tfrt_cost_threshold));
    ir.set_attr(module, "tfrt.merge_inter_dependent_streams", cx.scheduling.tfrt_merge_inter_dependent_streams);
    lowering::add_kernel_setup(module, ir, (Place::Start, &[tfrt::chain()]), |ir, args| {
        let create = |chain, &(kernel, count): &(Op, usize)| {
            let create = tfrt_fallback_async::Create::new(chain).inherit(kernel, ir).num_args(count as i64);
            create.result(tfrt::chain()).value(ir)
        };
        *tfrt::Return::new([shared.kernels.iter().fold(args[0], create)]).insert(ir)
    });
    Ok(())
}

impl Lowering {
    fn run(&mut self, function: Function, ir: &mut Ir) -> Verdict {
        let signature = function.signature(ir);
        let is_legal = |op: Op, ir: &Ir| match op.dialect_name(ir) {
            _ if op == *function => function.signature(ir) != signature,
            _ if !function.contains(ir, op) => true,
            dialect => matches!(dialect, "tfrt" | "corert" | "gpurt" | "tfrt_fallback_async"),
        };
        let gaps = Conversion::new(|op, ir| is_legal(op, ir).into())
            .with_types(|ty| if ty.is_tensor() { tfrt_fallback::tensor() } else { ty })
            .apply_leaving_gaps(ir, function, PATTERNS.with(self))?;
        gaps.bridge(ir, |ir, value, ty| self.convert(value, ty, ir))
    }

    fn exit(&self, op: func::Return, ir: &mut Ir, converter: &Converter) -> Rewrite {
        tfrt::Return::new([vec![self.chains.at_exit(ir)], converter.operands(op, ir)].concat()).replace(op, ir)
    }

    fn signature(op: Func, ir: &mut Ir, converter: &Converter) -> Rewrite {
        let function = op.function();
        Converter::convert_signature(function, ir, converter)?;
        let lists = [
            (Function::ARG_ATTRS, function.arg_dictionaries(ir)),
            (Function::RESULT_ATTRS, function.result_dictionaries(ir)),
        ];
        let after_chain = |types: &[Type]| [&[tfrt::chain()], types].concat();
        function.set_signature(ir, after_chain(function.inputs(ir)), after_chain(function.outputs(ir)));
        for (list, dictionaries) in lists {
            function.set_dictionaries(ir, list, [vec![Attr::dictionary([])], dictionaries].concat());
        }
        if let Some(entry) = function.entry(ir) {
            ir.insert_arg(entry, 0, tfrt::chain(), function.location(ir));
        }
        Some(())
    }

    fn replace(&mut self, op: impl View, new: impl Build, ir: &mut Ir) -> Lowered {
        self.replace_with_op(op.op(), new.insert(ir).op(), ir)
    }

    fn replace_with_op(&mut self, op: Op, new: Op, ir: &mut Ir) -> Lowered {
        let (chain, results) = outcome(op, new, ir);
        self.finish(op, chain, results, ir);
        Ok(())
    }

    /// Replaces `op` with `results`. It is complete when the chain is ready, or without one the first of those.
    fn finish(&mut self, op: Op, chain: Option<Value>, results: Vec<Value>, ir: &mut Ir) {
        self.devices.extend(results.iter().map(|&result| (result, lowering::device_of(op, ir))));
        if op.results(ir).iter().all(|&old| is_variable(old, ir)) {
            self.variables.extend(&results);
        }
        self.chains.record(op, chain.or(results.first().copied()), ir);
        ir.replace(op, results);
    }
}

/// The chain that `new` gives first, if it has one more result than `op`, and its other results.
fn outcome(op: Op, new: Op, ir: &Ir) -> (Option<Value>, Vec<Value>) {
    let (chain, results) = new.results(ir).split_at(new.results(ir).len() - op.results(ir).len());
    (chain.first().copied(), results.to_vec())
}
