//! What the lowerings to TFRT and to MLRT share. In both, all tensors get one opaque type, and a TensorFlow op becomes
//! an op that names its kernel.

mod loops;
pub mod protos;

pub use loops::{LoopOps, Loops};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{self, Func};
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_rewrite::call_graph::referenced_functions;
use relit_rewrite::conversion::{Conversion, Converter};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::{tf, tf_saved_model, tf_type};

use crate::functions;

/// Where an op runs that does not say.
pub const DEFAULT_DEVICE: &str = "/job:localhost/replica:0/task:0/device:CPU:0";

/// The function that the runtime calls first, to make all kernels.
const KERNEL_SETUP: &str = "_tfrt_fallback_init";

pub fn device_of(op: Op, ir: &Ir) -> &'static str {
    op.read::<&str>(ir, tf::DEVICE).filter(|device| !device.is_empty()).unwrap_or(DEFAULT_DEVICE)
}

/// The error for an op that cannot be lowered.
pub fn refusal(op: Op, ir: &Ir, reason: &str) -> Diagnostic {
    let name = op.name(ir);
    op.plain_error(
        ir,
        format_args!("failed to legalize operation '{name}' that was explicitly marked illegal: {reason}"),
    )
}

/// The functions to lower, declarations too.
pub fn functions_of(module: Module, ir: &Ir) -> Result<Vec<Function>, Diagnostic> {
    let is_plain = !tf_saved_model::has_semantics(*module, ir);
    ensure!(module, ir, is_plain, "is a SavedModel; run tfrt-lower-tf-savedmodel first");
    if let Some(setup) = ir.lookup_symbol(*module, KERNEL_SETUP.into()) {
        return Err(setup.error(ir, "shows that the module has been lowered before"));
    }
    let functions: Vec<Function> = module.children(ir).filter_map(|op| op.cast(ir)).map(Func::function).collect();
    functions.iter().try_for_each(|&function| check_function(function, ir)).map(|()| functions)
}

const NO_REFERENCES: &str = "the runtime has no reference types";

fn check_function(function: Function, ir: &Ir) -> Verdict {
    let (body, types) = (function.body(ir), [function.inputs(ir), function.outputs(ir)].concat());
    let reason = match () {
        () if types.into_iter().any(tf_type::is_ref) => NO_REFERENCES,
        () if body.blocks(ir).nth(1).is_some() => "it has more than one block",
        () if body.terminator(ir).is_some_and(|end| !end.is::<func::Return>(ir)) => "it does not end in 'func.return'",
        () => return Ok(()),
    };
    Err(refusal(*function, ir, reason))
}

/// Refuses an op that neither runtime can run.
fn check_op(op: Op, ir: &Ir) -> Verdict {
    let types = [op.operand_types(ir), op.result_types(ir)].concat();
    let reason = match () {
        () if !op.regions(ir).is_empty() => "the runtime takes control flow only as calls of functions",
        () if types.iter().any(|&ty| tf_type::is_ref(ty)) => NO_REFERENCES,
        () if tf::is_tf_op(op, ir) && !types.iter().all(|ty| ty.is_tensor()) => "a kernel takes and gives only tensors",
        () => return Ok(()),
    };
    Err(refusal(op, ir, reason))
}

/// Runs `conversion` on `function` with one pattern for all ops, whose first error ends it.
pub fn convert<'a>(
    conversion: Conversion<'a>,
    function: Function,
    ir: &mut Ir,
    lower: impl Fn(Op, &Converter, &mut Ir) -> Verdict + 'a,
) -> Result<relit_rewrite::conversion::Gaps, Diagnostic> {
    struct Closure<F>(F);
    impl<F: Fn(Op, &Converter, &mut Ir) -> Verdict> Rewriter for Closure<F> {
        fn rewrite(&mut self, op: Op, ir: &mut Ir, converter: Option<&Converter>) -> Attempt {
            ir.cursor_before(op);
            Some(self.0(op, converter?, ir).map_err(Failure::from))
        }

        fn may_match(&self, _: &'static relit_ir::OpDef) -> bool {
            true
        }
    }
    let pattern = |op: Op, converter: &Converter, ir: &mut Ir| {
        publish_kernel_functions(op, ir);
        let checked = if op == *function { Ok(()) } else { check_op(op, ir) };
        checked.and_then(|()| lower(op, converter, ir))
    };
    conversion.apply_leaving_gaps(ir, function, Closure(pattern))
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
fn publish_kernel_functions(op: Op, ir: &mut Ir) {
    if tf::is_tf_op(op, ir) && !functions::is_control_flow(op, ir) && !op.is::<tf::BatchFunction>(ir) {
        let mut callees = referenced_functions(ir, op);
        callees.retain(|callee| !callee.is_declaration(ir));
        callees.into_iter().for_each(|callee| ir.set_visibility(callee, Visibility::Public));
    }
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
