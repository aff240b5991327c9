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

mod running;

use relit_analysis::SideEffects;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{self, Func};
use relit_ir::{LocationKind, OpDef};
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{mlrt, tf_mlrt, tf_mlrt_tpu};
use relit_tensorflow_dialects::tf;

use self::running::Running;
use super::{CUSTOM_DEVICE, OP_KEY, TPU_HOST, may_block, needs_kernel};
use crate::functions;
use crate::lowering::{self, LoopOps, Loops, Lowered, device_of, protos};

pub static PASS: Pass = pass!("tf-to-mlrt", "Lower TensorFlow ops to MLRT", run);

static LOOP_OPS: LoopOps = LoopOps {
    runtime: "tf_mlrt",
    call: |callee, arguments| func::Call::new(arguments).callee(callee).untyped(),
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

patterns! {
    static PATTERNS for Lowering = [
        ..lowering::REFUSALS,
        Lowering::signature,
        Lowering::start_stream,
        Lowering::promise,
        Lowering::branch,
        Lowering::case,
        Lowering::repeat,
        Lowering::constant,
        Lowering::batch,
        Lowering::any_other,
    ];
}

struct Lowering {
    loops: Loops,
    /// The NodeDef and the key of each kernel.
    kernels: Vec<(Name, i64)>,
    /// The functions that only one `mlrt.async` calls. Each waits for its caller to say which arguments are futures.
    waiting: Set<Function>,
    /// The types of the arguments, once that caller has.
    inputs: Map<Function, Vec<Type>>,
    /// The functions to lower, last first.
    ready: Vec<Function>,
    /// The tensor of each future that has been awaited.
    awaited: Map<Value, Value>,
    running: Running,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let functions = lowering::functions_of(module, ir)?;
    let users = functions::users_by_name(module, ir);
    let is_stream = |function: &Function| {
        let users = users.get(&function.sym_name(ir)).map_or(&[][..], Vec::as_slice);
        !function.is_public(ir) && matches!(users, [only] if only.is::<mlrt::Async>(ir))
    };
    let mut this = Lowering {
        loops: Loops::new(module, &LOOP_OPS),
        kernels: Vec::new(),
        waiting: functions.iter().copied().filter(is_stream).collect(),
        inputs: Map::new(),
        ready: functions.iter().rev().copied().filter(|it| !is_stream(it)).collect(),
        awaited: Map::new(),
        running: Running::new(SideEffects::new(ir, module)),
    };
    // Functions that only start each other never become ready.
    let mut stranded = functions.into_iter();
    let conversion = Conversion::new(|op, ir| is_legal(op, ir).into())
        .with_types(|ty| if ty.is_tensor() { tf_mlrt::tensor() } else { ty });
    while let Some(function) = this.ready.pop().or_else(|| stranded.find(|it| this.waiting.remove(it))) {
        conversion.apply(ir, function, PATTERNS.with(&mut this))?;
        this.running.finish(function, ir);
    }
    lowering::add_kernel_setup(module, ir, (Place::End, &[]), |ir, _| {
        this.kernels.iter().for_each(|&(node, key)| _ = tf_mlrt::Create::new().node_def(node).op_key(key).insert(ir));
        *func::Return::new([]).insert(ir)
    });
    Ok(())
}

fn is_legal(op: Op, ir: &Ir) -> bool {
    matches!(op.dialect_name(ir), "func" | "mlrt" | "tf_mlrt" | "tf_mlrt_tpu")
        && !op.is::<func::Constant>(ir)
        && !op.is::<func::CallIndirect>(ir)
        && !lowering::types_of(op, ir).into_iter().any(Type::is_tensor)
        && !TWINS.iter().any(|&(old, _)| old == op.def(ir))
}

impl Lowering {
    fn signature(&mut self, op: Func, ir: &mut Ir, converter: &Converter) -> Lowered {
        let function = op.function();
        let inputs = self.inputs.remove(&function).unwrap_or_else(|| converter.types(function.inputs(ir)));
        function.args(ir).to_vec().into_iter().zip(&inputs).for_each(|(arg, &ty)| converter.set_arg_type(ir, arg, ty));
        function.set_signature(ir, inputs, converter.types(function.outputs(ir)));
        Ok(())
    }

    /// A function that only this op calls takes futures as they are.
    fn start_stream(&mut self, op: mlrt::Async, ir: &mut Ir, converter: &Converter) -> Attempt {
        let stream = ir.find_symbol::<Function>(op, op.callee(ir).as_symbol()?)?;
        let args: Vec<Value> = op.args(ir).iter().map(|&arg| converter.replacement(ir, arg)).collect();
        require(stream.inputs(ir).len() == args.len() && self.waiting.remove(&stream))?;
        self.inputs.insert(stream, ir.types_of(&args));
        self.ready.push(stream);
        Some(self.replace(op, mlrt::Async::new(args).attrs(op.attrs(ir)), ir, converter))
    }

    fn promise(&mut self, op: tf_mlrt::TfPromise, ir: &mut Ir, converter: &Converter) -> Lowered {
        let [promise, tensor] = [op.promise(ir), op.tensor(ir)].map(|operand| converter.replacement(ir, operand));
        match tensor.ty(ir) == mlrt::future() {
            true => self.replace(op, tf_mlrt::PromiseFuture::new(promise, tensor), ir, converter),
            false => self.replace(op, tf_mlrt::Promise::new(promise, tensor), ir, converter),
        }
    }

    fn branch(&mut self, op: tf::If, ir: &mut Ir, converter: &Converter) -> Lowered {
        let operands = self.operands(op, ir, converter);
        let test = tf_mlrt::Predicate::new(operands[0]).result(Type::i1()).value(ir);
        let [if_true, if_false] = [op.then_branch(ir), op.else_branch(ir)].map(Attr::symbol);
        self.replace(op, mlrt::Cond::new(test, &operands[1..]).a_true_fn(if_true).b_false_fn(if_false), ir, converter)
    }

    fn case(&mut self, op: tf::Case, ir: &mut Ir, converter: &Converter) -> Lowered {
        let operands = self.operands(op, ir, converter);
        let index = tf_mlrt::TensorToInt32::new(operands[0]).result(Type::int(32)).value(ir);
        self.replace(op, mlrt::Case::new(index, &operands[1..]).inherit(op, ir), ir, converter)
    }

    fn repeat(&mut self, op: tf::While, ir: &mut Ir, converter: &Converter) -> Lowered {
        let operands = self.operands(op, ir, converter);
        let parts = self.loops.start(ir, op, &operands, tf_mlrt::tensor(), "");
        let new = mlrt::While::new(parts.first_answer, parts.carried).body_fn(parts.body);
        self.replace(op, new.results(converter.types(&op.result_types(ir))).result(Type::i1()), ir, converter)
    }

    fn constant(&mut self, op: tf::Const, ir: &mut Ir, converter: &Converter) -> Lowered {
        self.replace(op, tf_mlrt::Const::new().tensor_proto(protos::tensor(op, ir)?), ir, converter)
    }

    fn batch(&mut self, op: tf::BatchFunction, ir: &mut Ir, converter: &Converter) -> Lowered {
        let (operands, node) = (self.operands(op, ir, converter), protos::node(*op, &node_name(*op, ir), ir)?);
        let new = tf_mlrt::BatchFunction::new(operands).f(op.f(ir)).device(device_of(op, ir)).node_def(node);
        let new = placed(new.results(futures_for(op.results(ir))), tf_mlrt::BatchFunctionOnDevice::DEF, *op, ir)?;
        self.replace(op, new, ir, converter)
    }

    fn any_other(&mut self, op: Op, ir: &mut Ir, converter: &Converter) -> Lowered {
        let operands = self.operands(op, ir, converter);
        let new = if let Some(&(_, twin)) = TWINS.iter().find(|&&(old, _)| old == op.def(ir)) {
            let mut results = converter.types(&op.result_types(ir));
            if twin == tf_mlrt_tpu::CompileAndExecute::DEF {
                results[1..].fill(mlrt::future());
            }
            let attrs: Vec<_> = op.attrs(ir).iter().copied().filter(|it| twin.attr(&it.name).is_some()).collect();
            NewOp::new(twin).operands(operands).attrs(attrs).results(results)
        } else if functions::is_call(op, ir) {
            func::Call::new(operands).callee(lowering::callee(op, ir)?).untyped()
        } else if needs_kernel(op, ir) {
            self.kernel(op, &operands, ir)?
        } else if matches!(op.dialect_name(ir), "mlrt" | "func") {
            NewOp::new(op.def(ir)).attrs(op.attrs(ir)).operands(operands)
        } else {
            return Err("only TensorFlow's ops can be lowered".into());
        };
        self.replace(op, new, ir, converter)
    }

    fn kernel(&mut self, op: Op, operands: &[Value], ir: &mut Ir) -> Result<NewOp, Failure> {
        if lowering::is_tpu_program(op, ir) {
            return Err("TPU programs are not lowered until they are fused, and pre-parallel-tf-to-mlrt has run".into());
        }
        lowering::publish_kernel_functions(op, ir);
        let key = op.read::<i64>(ir, OP_KEY).filter(|&key| i32::try_from(key).is_ok());
        let key = key.ok_or_else(|| op.error(ir, format_args!("has no {OP_KEY}; run tf-mlrt-assign-op-key first")))?;
        let node = protos::node(op, &format!("{}_{key}", node_name(op, ir)), ir)?;
        self.kernels.push((node, key));
        // Without a result, there would be no future to wait for.
        if op.results(ir).is_empty() || !may_block(op, ir) {
            let new = tf_mlrt::Execute::new(operands).node_def(node).op_key(key);
            return placed(new, tf_mlrt::ExecuteOnDevice::DEF, op, ir);
        }
        let new = tf_mlrt::AsyncExecute::new(operands).node_def(node).op_key(key).results(futures_for(op.results(ir)));
        placed(new, tf_mlrt::AsyncExecuteOnDevice::DEF, op, ir)
    }

    /// Waits at the cursor for the side effects that `op` must follow and for its tensors, and returns its operands.
    fn operands(&mut self, op: impl View, ir: &mut Ir, converter: &Converter) -> Vec<Value> {
        let op = op.op();
        if op.dialect_name(ir) != "mlrt" {
            self.running.before(op).into_iter().for_each(|future| _ = self.wait_for(future, ir));
        }
        let operands = op.operands(ir).to_vec();
        let ready = |operand: Value| match converter.replacement(ir, operand) {
            future if operand.ty(ir).is_tensor() && future.ty(ir) == mlrt::future() => self.wait_for(future, ir),
            lowered => lowered,
        };
        operands.into_iter().map(ready).collect()
    }

    fn wait_for(&mut self, future: Value, ir: &mut Ir) -> Value {
        *self.awaited.entry(future).or_insert_with(|| tf_mlrt::Await::new(future).result(tf_mlrt::tensor()).value(ir))
    }

    /// Replaces `op` with the first results of `new`. Given no types, that takes the converted ones of `op`.
    fn replace(&mut self, op: impl View, mut new: impl Build, ir: &mut Ir, converter: &Converter) -> Lowered {
        let op = op.op();
        if new.spec().results.is_empty() {
            new = new.results(converter.types(&op.result_types(ir)));
        }
        let results = new.insert(ir).op().results(ir)[..op.results(ir).len()].to_vec();
        let is_future = |result: &&Value| result.ty(ir) == mlrt::future() && tf::is_tf_op(op, ir);
        if let Some(&future) = results.first().filter(is_future) {
            self.running.record(op, future);
        }
        ir.replace(op, results);
        Ok(())
    }
}

/// `new`, or if `op` asks for a custom device, its twin that takes that first.
fn placed(new: impl Build, twin: &'static OpDef, op: Op, ir: &mut Ir) -> Result<NewOp, Failure> {
    let Some(name) = op.attr(ir, CUSTOM_DEVICE) else { return Ok(new.untyped()) };
    if name.as_str() != Some(TPU_HOST) {
        return Err(format!("the only {CUSTOM_DEVICE} is \"{TPU_HOST}\"").into());
    }
    let (device, spec) = (tf_mlrt_tpu::GetTpuHostDevice::new().result(tf_mlrt::device()).value(ir), new.into_spec());
    Ok(NewOp::new(twin).operand(device).operands(spec.operands).attrs(spec.attrs).results(spec.results))
}

fn futures_for(results: &[Value]) -> Vec<Type> {
    vec![mlrt::future(); results.len()]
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
