//! Lowers functions of TensorFlow ops to MLRT, which runs the ops of a function one after another.
//!
//! - An op becomes a run of its kernel, under the key that `tf-mlrt-assign-op-key` gave it and with its NodeDef.
//!   `_tfrt_fallback_init` makes the kernels.
//! - A kernel that may block, and a batch, give futures. Each is awaited just before its first use, unless it goes to a
//!   promise, or to a function that only `mlrt.async` calls. Futures that nothing uses are awaited at the end.
//! - An op also waits for the kernels whose side effects it must follow.
//! - Calls, branches and loops become those of `func` and `mlrt`.
//!
//! Reference types, regions, functions of several blocks, functions as values and TPU programs that are still in `tf`
//! ops are refused.

use std::cell::RefCell;

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{self, Func};
use relit_ir::{LocationKind, OpDef};
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{mlrt, tf_mlrt, tf_mlrt_tpu};
use relit_tensorflow_dialects::tf;

use super::{OP_KEY, needs_kernel};
use crate::functions;
use crate::lowering::{self, LoopOps, Loops, device_of, protos, refusal};

pub static PASS: Pass = pass!("tf-to-mlrt", "Lower TensorFlow ops to MLRT", run);

static LOOP_OPS: LoopOps = LoopOps {
    runtime: "tf_mlrt",
    call: func::Call::DEF,
    exit: func::Return::DEF,
    predicate: tf_mlrt::Predicate::DEF,
    chains: 0,
};

/// Ops that have a twin on the runtime's tensors, with the same operands, results and attributes.
const TWINS: &[(&OpDef, &OpDef)] = &[
    (tf::IfrtRestoreVariableOp::DEF, tf_mlrt::IfrtRestoreVariable::DEF),
    (tf::TfrtGetResource::DEF, tf_mlrt::GetResource::DEF),
    (tf::TfrtSetResource::DEF, tf_mlrt::SetResource::DEF),
    (tf_mlrt::TfAsyncWhile::DEF, tf_mlrt::AsyncWhile::DEF),
    (tf_mlrt::TfAwait::DEF, tf_mlrt::Await::DEF),
    (tf_mlrt::TfIfrtLoadVariable::DEF, tf_mlrt::IfrtLoadVariable::DEF),
    (tf_mlrt::TfMapFn::DEF, tf_mlrt::MapFn::DEF),
    (tf_mlrt::TfTpuCompileAndExecute::DEF, tf_mlrt_tpu::CompileAndExecute::DEF),
];

/// How the names start of the kernels that finish on another thread: they wait for a device, a peer or a queue.
const ASYNC_KERNELS: &[&str] = &[
    "BarrierInsertMany",
    "BarrierTakeMany",
    "Collective",
    "MutexLock",
    "QueueDequeue",
    "QueueEnqueue",
    "Recv",
    "RemoteCall",
    "Unbatch",
    "XlaLaunch",
    "_HostRecv",
    "_Recv",
];

/// A kernel that is not TensorFlow's own may wait for anything.
fn may_block(op: Op, ir: &Ir) -> bool {
    op.has(ir, Flags::UNREGISTERED) && op.effects(ir).is_none()
        || ASYNC_KERNELS.iter().any(|name| op.def(ir).mnemonic().starts_with(name))
}

struct Lowering {
    loops: Loops,
    /// The attributes of the op that makes each kernel.
    kernels: Vec<[NamedAttr; 2]>,
    /// The functions that only one `mlrt.async` calls. Each waits for its caller to say which arguments are futures.
    waiting: Set<Function>,
    /// The functions to lower, last first, with the types of their arguments if a caller has set those.
    ready: Vec<(Function, Option<Vec<Type>>)>,
    /// The tensor of each future that has been awaited.
    awaited: Map<Value, Value>,
    effects: SideEffects,
    /// For each op that has been lowered to give futures: one of them.
    started: Map<Op, Value>,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let users = functions::users_by_name(module, ir);
    let is_stream = |function: &Function| {
        let users = users.get(&function.sym_name(ir)).map_or(&[][..], Vec::as_slice);
        !function.is_public(ir) && matches!(users, [only] if only.is::<mlrt::Async>(ir))
    };
    let functions = lowering::functions_of(module, ir)?;
    let this = RefCell::new(Lowering {
        loops: Loops::new(module, &LOOP_OPS),
        kernels: Vec::new(),
        waiting: functions.iter().copied().filter(is_stream).collect(),
        ready: functions.iter().rev().filter(|it| !is_stream(it)).map(|&it| (it, None)).collect(),
        awaited: Map::new(),
        effects: SideEffects::new(ir, module),
        started: Map::new(),
    });
    // Functions that only start each other never become ready.
    let mut stranded = functions.into_iter().filter(|it| this.borrow_mut().waiting.remove(it)).map(|it| (it, None));
    let next_ready = || this.borrow_mut().ready.pop();
    while let Some((function, inputs)) = next_ready().or_else(|| stranded.next()) {
        lower_function(&this, function, inputs, ir)?;
    }
    lowering::add_kernel_setup(module, ir, (Place::End, &[]), |ir, _| {
        this.borrow().kernels.iter().for_each(|attrs| _ = tf_mlrt::Create::build().attrs(attrs).insert(ir));
        *func::Return::build().insert(ir)
    });
    Ok(())
}

fn lower_function(this: &RefCell<Lowering>, function: Function, inputs: Option<Vec<Type>>, ir: &mut Ir) -> Verdict {
    let is_legal = |op: Op, ir: &Ir| {
        let types = match op.cast::<Function>(ir) {
            Some(function) => [function.inputs(ir), function.outputs(ir)].concat(),
            None => [op.operand_types(ir), op.result_types(ir)].concat(),
        };
        let is_own = matches!(op.dialect_name(ir), "func" | "mlrt" | "tf_mlrt" | "tf_mlrt_tpu");
        let is_indirect = op.is::<func::Constant>(ir) || op.is::<func::CallIndirect>(ir);
        is_own
            && !is_indirect
            && !types.into_iter().any(Type::is_tensor)
            && !TWINS.iter().any(|&(old, _)| old == op.def(ir))
    };
    let conversion = Conversion::new(|op, ir| is_legal(op, ir).into())
        .with_types(|ty| if ty.is_tensor() { tf_mlrt::tensor() } else { ty });
    lowering::convert(conversion, function, ir, |op, converter, ir| {
        if op != *function {
            return this.borrow_mut().lower(op, function, converter, ir);
        }
        let inputs = inputs.clone().unwrap_or_else(|| converter.types(function.inputs(ir)));
        function.args(ir).to_vec().into_iter().zip(&inputs).for_each(|(arg, &ty)| converter.set_arg_type(ir, arg, ty));
        function.set_signature(ir, inputs, converter.types(function.outputs(ir)));
        Ok(())
    })?
    .bridge(ir, |_, _, _| None)?;
    await_unused_futures(function, ir);
    Ok(())
}

/// A function must not return while work that it started, or was handed, may still be running.
fn await_unused_futures(function: Function, ir: &mut Ir) -> Option<()> {
    let entry = function.entry(ir)?;
    let values = entry.args(ir).iter().chain(entry.ops(ir).flat_map(|op| op.results(ir))).copied();
    let unused: Vec<Value> = values.filter(|value| value.ty(ir) == mlrt::future() && value.is_unused(ir)).collect();
    ir.cursor_before(entry.terminator(ir).filter(|_| !unused.is_empty())?);
    mlrt::AwaitAllControl::build().operands(unused).insert(ir);
    Some(())
}

impl Lowering {
    fn lower(&mut self, op: Op, function: Function, converter: &Converter, ir: &mut Ir) -> Verdict {
        if tf::is_tf_op(op, ir) || functions::is_call(op, ir) {
            let earlier = self.effects.predecessors(op).iter().filter_map(|it| self.started.get(it)).copied();
            earlier.collect::<Vec<_>>().into_iter().for_each(|future| _ = self.wait_for(future, ir));
        }
        let lowered: Vec<Value> = op.operands(ir).iter().map(|&operand| converter.replacement(ir, operand)).collect();
        let mut results = converter.types(&op.result_types(ir));
        let callee = tf::function_of(op, ir, "callee").map(Func::function);
        let stream = callee.filter(|it| it.inputs(ir).len() == lowered.len() && self.waiting.remove(it));
        let new = if let Some(stream) = stream {
            self.ready.push((stream, Some(ir.types_of(&lowered))));
            NewOp::new(op.def(ir)).attrs(op.attrs(ir)).operands(lowered)
        } else if op.is::<tf_mlrt::TfPromise>(ir) {
            let is_future = lowered[1].ty(ir) == mlrt::future();
            NewOp::new(if is_future { tf_mlrt::PromiseFuture::DEF } else { tf_mlrt::Promise::DEF }).operands(lowered)
        } else {
            let types = op.operand_types(ir);
            let operands: Vec<Value> = lowered.into_iter().zip(types).map(|(it, ty)| self.ready(it, ty, ir)).collect();
            self.on_tensors(op, function, &operands, &mut results, ir)?
        };
        let (new, count) = (new.results(results).insert(ir), op.results(ir).len());
        let results = new.results(ir)[..count].to_vec();
        let is_future = |result: &&Value| result.ty(ir) == mlrt::future() && tf::is_tf_op(op, ir);
        self.started.extend(results.first().filter(is_future).map(|&future| (op, future)));
        ir.replace(op, results);
        Ok(())
    }

    /// `value`, awaited at the cursor if it is a future that stands for an `original` tensor.
    fn ready(&mut self, value: Value, original: Type, ir: &mut Ir) -> Value {
        if original.is_tensor() && value.ty(ir) == mlrt::future() { self.wait_for(value, ir) } else { value }
    }

    fn wait_for(&mut self, value: Value, ir: &mut Ir) -> Value {
        let wait = || tf_mlrt::Await::build().operand(value).result(tf_mlrt::tensor()).value(ir);
        *self.awaited.entry(value).or_insert_with(wait)
    }

    /// All of the new op but its `results`, which this may change.
    fn on_tensors(
        &mut self,
        op: Op,
        function: Function,
        operands: &[Value],
        results: &mut Vec<Type>,
        ir: &mut Ir,
    ) -> Result<NewOp, Diagnostic> {
        Ok(if let Some(&(_, twin)) = TWINS.iter().find(|&&(old, _)| old == op.def(ir)) {
            if twin == tf_mlrt_tpu::CompileAndExecute::DEF {
                results[1..].fill(mlrt::future());
            }
            let attrs: Vec<NamedAttr> =
                op.attrs(ir).iter().copied().filter(|it| twin.attr(&it.name).is_some()).collect();
            NewOp::new(twin).operands(operands).attrs(attrs)
        } else if let Some(op) = op.cast::<tf::While>(ir) {
            let parts = self.loops.start(ir, op, function, operands, tf_mlrt::tensor(), "");
            results.push(Type::i1());
            NewOp::new(mlrt::While::DEF).operands(parts.operands).attr("body_fn", parts.body)
        } else if functions::is_control_flow(op, ir) {
            call_or_branch(op, operands, ir)
        } else if let Some(constant) = op.cast::<tf::Const>(ir) {
            NewOp::new(tf_mlrt::Const::DEF).attr("tensor_proto", protos::tensor(constant, ir)?)
        } else if op.is::<tf::BatchFunction>(ir) {
            results.fill(mlrt::future());
            NewOp::new(tf_mlrt::BatchFunction::DEF)
                .operands(operands)
                .attr(tf::DEVICE, device_of(op, ir))
                .optional_attr("f", op.attr(ir, "f"))
                .attr("node_def", protos::node(op, &node_name(op, ir), ir)?)
        } else if needs_kernel(op, ir) {
            self.kernel(op, results, ir)?.operands(operands)
        } else if matches!(op.dialect_name(ir), "mlrt" | "func") {
            NewOp::new(op.def(ir)).attrs(op.attrs(ir)).operands(operands)
        } else {
            return Err(refusal(op, ir, "only TensorFlow's ops can be lowered"));
        })
    }

    fn kernel(&mut self, op: Op, results: &mut [Type], ir: &Ir) -> Result<NewOp, Diagnostic> {
        if lowering::is_tpu_program(op, ir) {
            return Err(refusal(op, ir, "TPU programs are not lowered"));
        }
        let key = op.read::<i64>(ir, OP_KEY).filter(|&key| i32::try_from(key).is_ok());
        let key = key.ok_or_else(|| op.error(ir, format_args!("has no {OP_KEY}; run tf-mlrt-assign-op-key first")))?;
        let node = protos::node(op, &format!("{}_{key}", node_name(op, ir)), ir)?;
        let attrs = [NamedAttr::new("node_def", node), NamedAttr::new("op_key", Attr::i32(key))];
        self.kernels.push(attrs);
        // Without a result, there would be no future to wait for.
        let is_async = !results.is_empty() && may_block(op, ir);
        if is_async {
            results.fill(mlrt::future());
        }
        Ok(NewOp::new(if is_async { tf_mlrt::AsyncExecute::DEF } else { tf_mlrt::Execute::DEF }).attrs(attrs))
    }
}

fn call_or_branch(op: Op, operands: &[Value], ir: &mut Ir) -> NewOp {
    if let Some(op) = op.cast::<tf::If>(ir) {
        let test = tf_mlrt::Predicate::build().operand(operands[0]).result(Type::i1()).value(ir);
        let new = NewOp::new(mlrt::Cond::DEF).operand(test).operands(&operands[1..]);
        new.attr("a_true_fn", Attr::symbol(op.then_branch(ir))).attr("b_false_fn", Attr::symbol(op.else_branch(ir)))
    } else if op.is::<tf::Case>(ir) {
        let index = tf_mlrt::TensorToInt32::build().operand(operands[0]).result(Type::int(32)).value(ir);
        let new = NewOp::new(mlrt::Case::DEF).operand(index).operands(&operands[1..]);
        new.optional_attr("branches", op.attr(ir, "branches"))
    } else {
        NewOp::new(func::Call::DEF).operands(operands).optional_attr("callee", op.callee_ref(ir))
    }
}

/// The kind of op, after the name in its location if there is one: `dense/MatMul`.
fn node_name(op: Op, ir: &Ir) -> String {
    let named = op.location(ir).find(|kind| matches!(kind, LocationKind::Named(..)));
    match named.map(Location::kind) {
        Some(LocationKind::Named(name, _)) => {
            format!("{}/{}", name.split([':', '@']).next().unwrap_or_default(), op.def(ir).mnemonic())
        }
        _ => op.def(ir).mnemonic().to_owned(),
    }
}
