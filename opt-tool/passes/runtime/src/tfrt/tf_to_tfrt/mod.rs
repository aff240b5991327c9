//! Lowers functions of TensorFlow ops to TFRT, where each op runs as soon as its operands are ready.
//!
//! - Each function takes and returns a chain ahead of its tensors, and chains keep side effects in order.
//! - An op on a GPU runs through `corert`. Any other falls back on TensorFlow's kernel, which `_tfrt_fallback_init`
//!   makes, and gets a key and a cost.
//! - Calls, branches and loops become those of `tfrt`.
//!
//! Reference types, regions and functions of several blocks are refused, and with `target-tpurt` so are TPU programs.

mod attrs;
mod chains;
mod control_flow;
mod kernels;

use std::cell::RefCell;

use relit_core_dialects::builtin::Module;
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{tfrt, tfrt_fallback, tfrt_fallback_async};
use relit_tensorflow_dialects::tf;

use self::chains::{Chains, Order};
use super::cost::Costs;
use crate::functions;
use crate::lowering::{self, Loops, refusal};

pub static PASS: Pass = pass!("tf-to-tfrt", "Lower TensorFlow ops to TFRT", run).with_options(&[
    COST_THRESHOLD,
    MERGE_STREAMS,
    PARALLEL_ITERATIONS,
    REFUSE_TPU,
    PassOption::one_of("tpu-use-core-selector", &["false"], "There is no selector of TPU cores"),
]);

pub const REFUSE_TPU: PassOption =
    PassOption::flag("target-tpurt", false, "Refuse TPU programs, rather than run them with TensorFlow's kernels");
pub const COST_THRESHOLD: PassOption =
    PassOption::int("tfrt-cost-threshold", "1", "The cost below which work gets no thread of its own");
pub const MERGE_STREAMS: PassOption = PassOption::flag(
    "tfrt-merge-inter-dependent-streams",
    true,
    "Let the runtime merge streams that wait for each other",
);
pub const PARALLEL_ITERATIONS: PassOption =
    PassOption::flag("enable-while-parallel-iterations", false, "Let a loop run several iterations at once");

/// What lasts from one function to the next.
struct Shared {
    loops: Loops,
    /// The attributes of the op that makes each kernel, by key.
    kernels: Vec<Vec<NamedAttr>>,
    overlaps_iterations: bool,
    refuses_tpu_programs: bool,
}

/// The lowering of one function.
struct Lowering<'a> {
    shared: &'a mut Shared,
    function: Function,
    chains: Chains<'a>,
    costs: Costs,
    /// The op handler of each device so far.
    handlers: Map<&'static str, Value>,
    /// Where each tensor or handle is that an op has made.
    devices: Map<Value, &'static str>,
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext) -> Verdict {
    let (functions, order) = (lowering::functions_of(module, ir)?, Order::of(module, ir));
    let mut shared = Shared {
        loops: Loops::new(module, &control_flow::LOOP_OPS),
        kernels: Vec::new(),
        overlaps_iterations: cx.flag(PARALLEL_ITERATIONS.name),
        refuses_tpu_programs: cx.flag(REFUSE_TPU.name),
    };
    for function in functions {
        let (chains, costs) = (Chains::new(&order, function), Costs::of(function, ir));
        let lowering =
            Lowering { shared: &mut shared, function, chains, costs, handlers: Map::new(), devices: Map::new() };
        lowering.run(ir)?;
    }
    ir.set_attr(module, tfrt::COST_THRESHOLD, Attr::i64(cx.int(COST_THRESHOLD.name)));
    ir.set_attr(module, "tfrt.merge_inter_dependent_streams", cx.flag(MERGE_STREAMS.name));
    lowering::add_kernel_setup(module, ir, (Place::Start, &[tfrt::chain()]), |ir, args| {
        let create = |chain, attrs| {
            tfrt_fallback_async::Create::build().operand(chain).attrs(attrs).result(tfrt::chain()).value(ir)
        };
        let last = shared.kernels.iter().fold(args[0], create);
        *tfrt::Return::build().operand(last).insert(ir)
    });
    Ok(())
}

fn lowered_type(ty: Type) -> Type {
    if ty.is_tensor() { tfrt_fallback::tensor() } else { ty }
}

impl Lowering<'_> {
    fn run(self, ir: &mut Ir) -> Verdict {
        let (function, signature, this) = (self.function, self.function.signature(ir), RefCell::new(self));
        let is_legal = |op: Op, ir: &Ir| match op.dialect_name(ir) {
            _ if op == *function => function.signature(ir) != signature,
            _ if !function.contains(ir, op) => true,
            dialect => matches!(dialect, "tfrt" | "corert" | "tfrt_fallback_async"),
        };
        let conversion = Conversion::new(|op, ir| is_legal(op, ir).into()).with_types(lowered_type);
        lowering::convert(conversion, function, ir, |op, converter, ir| this.borrow_mut().lower(op, converter, ir))?
            .bridge(ir, |ir, value, ty| this.borrow().convert(value, ty, ir))
    }

    fn lower(&mut self, op: Op, converter: &Converter, ir: &mut Ir) -> Verdict {
        if op == *self.function {
            self.lower_signature(converter, ir);
        } else if op.has(ir, Flags::RETURN_LIKE) {
            let chain = self.chains.at_exit(ir);
            tfrt::Return::build().operand(chain).operands(&converter.operands(op, ir)).replace(op, ir);
        } else if functions::is_control_flow(op, ir) {
            self.lower_control_flow(op, converter, ir)?;
        } else if tf::is_tf_op(op, ir) {
            self.lower_kernel(op, converter, ir)?;
        } else {
            return Err(refusal(op, ir, "only TensorFlow's ops can be lowered"));
        }
        Ok(())
    }

    fn lower_signature(&self, converter: &Converter, ir: &mut Ir) {
        let function = self.function;
        Converter::convert_signature(function, ir, converter);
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
    }

    /// Replaces `op` with `new`, whose first result is a chain if it has one more.
    fn replace(&mut self, op: Op, new: Op, ir: &mut Ir) {
        let (chain, results) = new.results(ir).split_at(new.results(ir).len() - op.results(ir).len());
        let (chain, results) = (chain.first().copied(), results.to_vec());
        self.devices.extend(results.iter().map(|&result| (result, lowering::device_of(op, ir))));
        self.chains.record(op, chain.or(results.first().copied()), ir);
        ir.replace(op, results);
    }
}
