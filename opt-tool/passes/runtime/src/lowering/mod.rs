//! What the lowerings to TFRT and to MLRT share. In both, all tensors get one opaque type, and a TensorFlow op becomes
//! an op that names its kernel.

mod loops;
pub mod protos;

pub use loops::{LoopOps, Loops};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{self, Func};
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::conversion::Conversion;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_saved_model, tf_type};

use crate::functions;

/// Where an op runs that does not say.
pub const DEFAULT_DEVICE: &str = "/job:localhost/replica:0/task:0/device:CPU:0";

/// The function that the runtime calls first, to make all kernels.
const KERNEL_SETUP: &str = "_tfrt_fallback_init";

pub fn device_of(op: impl View, ir: &Ir) -> &'static str {
    op.op().read::<&str>(ir, tf::DEVICE).filter(|device| !device.is_empty()).unwrap_or(DEFAULT_DEVICE)
}

/// Whether the device of `op` is of this `kind`, such as `GPU`.
pub fn runs_on(kind: &str, op: impl View, ir: &Ir) -> bool {
    tf::DeviceName::parse(device_of(op, ir)).is_some_and(|name| name.kind.as_deref() == Some(kind))
}

/// The positions of the `wanted` among `values`.
pub fn indices(values: &[Value], wanted: impl Fn(Value) -> bool) -> Vec<i64> {
    values.iter().zip(0..).filter(|&(&value, _)| wanted(value)).map(|(_, index)| index).collect()
}

/// The functions to lower, declarations too.
pub fn functions_of(module: Module, ir: &mut Ir) -> Result<Vec<Function>, Diagnostic> {
    let is_plain = !tf_saved_model::has_semantics(*module, ir);
    ensure!(module, ir, is_plain, "is a SavedModel; run tfrt-lower-tf-savedmodel first");
    if let Some(setup) = ir.lookup_symbol(*module, KERNEL_SETUP.into()) {
        return Err(setup.error(ir, "shows that the module has been lowered before"));
    }
    let functions: Vec<Function> = module.children(ir).filter_map(|op| op.cast(ir)).map(Func::function).collect();
    // The analyses that come before any lowering may then rely on the form of every function.
    for &function in &functions {
        Conversion::new(|op, ir| (op != *function || flaw(op, ir).is_none()).into()).apply(ir, function, &REFUSALS)?;
    }
    Ok(functions)
}

/// What a pattern returns that takes every op that it is tried on.
pub type Lowered = Result<(), Failure>;

patterns! {
    pub static REFUSALS = [refuse_flawed { benefit: 1 }];
}

fn refuse_flawed(op: Op, ir: &mut Ir) -> Attempt {
    Some(Err(flaw(op, ir)?.into()))
}

/// Why neither runtime can run `op`.
fn flaw(op: Op, ir: &Ir) -> Option<&'static str> {
    let function = op.cast::<Function>(ir).filter(|_| op.enclosing::<Function>(ir).is_none());
    let (types, body) = (types_of(op, ir), function.map(|function| function.body(ir)));
    Some(match body {
        None if !op.regions(ir).is_empty() => "the runtime takes control flow only as calls of functions",
        _ if types.iter().any(|&ty| tf_type::is_ref(ty)) => "the runtime has no reference types",
        Some(body) if body.blocks(ir).nth(1).is_some() => "it has more than one block",
        Some(body) if !body.terminator(ir)?.is::<func::Return>(ir) => "it does not end in 'func.return'",
        None if tf::is_tf_op(op, ir) && !types.iter().all(|ty| ty.is_tensor()) => {
            "a kernel takes and gives only tensors"
        }
        _ => return None,
    })
}

/// The types that an op takes and gives, or a function.
pub fn types_of(op: Op, ir: &Ir) -> Vec<Type> {
    match op.cast::<Function>(ir) {
        Some(function) => [function.inputs(ir), function.outputs(ir)].concat(),
        None => [op.operand_types(ir), op.result_types(ir)].concat(),
    }
}

pub fn callee(call: Op, ir: &Ir) -> Result<Name, Failure> {
    Ok(call.callee_ref(ir).and_then(Attr::as_symbol).ok_or("its callee is in another module")?)
}

/// The name under which TensorFlow's own library has the function `symbol`, which a kernel is to call.
pub fn library_name(user: Op, symbol: Name, ir: &Ir) -> Name {
    // These run the function of this module instead.
    if user.is::<tf::BatchFunction>(ir) || user.is::<tf::XlaLaunch>(ir) || user.is::<tf::XlaLaunchV2>(ir) {
        return symbol;
    }
    let stated = ir.find_symbol::<Function>(user, symbol).and_then(|it| it.read(ir, "tf._original_func_name"));
    // An import adds a 0 to every name.
    stated.unwrap_or_else(|| symbol.strip_suffix('0').map_or(symbol, Name::from))
}

/// A kernel names its functions in strings, which nothing follows, so they must be public not to be erased as unused.
pub fn publish_kernel_functions(kernel: Op, ir: &mut Ir) {
    let mut callees = referenced_functions(ir, kernel);
    callees.retain(|callee| !callee.is_declaration(ir));
    callees.into_iter().for_each(|callee| ir.set_visibility(callee, Visibility::Public));
}

/// Whether a kernel has no use for the attribute of this name.
pub fn is_bookkeeping(name: Name) -> bool {
    name.contains('.') || matches!(&*name, "_output_shapes" | "operandSegmentSizes" | "resultSegmentSizes")
}

/// Adds the function that makes the kernels, at `place`.
pub fn add_kernel_setup(
    module: Module,
    ir: &mut Ir,
    (place, inputs): (fn(Block) -> Place, &[Type]),
    body: impl FnOnce(&mut Ir, &[Value]) -> Op,
) {
    let Some(block) = module.region(ir, 0).entry(ir) else { return };
    ir.set_cursor_location(module.location(ir));
    functions::add(ir, &mut SymbolInserter::new(module), (KERNEL_SETUP.into(), place(block)), inputs, body);
}

/// Whether `op` describes, compiles or runs a program for a TPU.
pub fn is_tpu_program(op: Op, ir: &Ir) -> bool {
    let name = op.name(ir).trim_start_matches("tf.").trim_start_matches('_');
    tf::is_tf_op(op, ir)
        && ["TPUCompile", "TPUExecute", "TPUPartitionedCall", "TPUReplicate"].iter().any(|it| name.starts_with(it))
}
