//! Lowers `tf.TPUCompileMlirAndExecute` while the producers of its inputs are still in sight, before streams part them.
//!
//! It lists the inputs that are variables or stored values, which the runtime keeps on the device. The producers of the
//! others can be made to use the TPU's host memory, and so can a batch whose tensors all go to a TPU program.

use relit_core_dialects::builtin::Module;
use relit_ir::Sign;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::tf_mlrt;
use relit_tensorflow_dialects::tf::{self, TPUCompileMlirAndExecute};

use super::{CUSTOM_DEVICE, TPU_HOST, produce_for_tpu};
use crate::lowering::indices;
use crate::variables::is_variable;

pub static PASS: Pass<Options> = pass!("pre-parallel-tf-to-mlrt", "Lower the TPU programs that MLRT is to run", run);

options! {
    pub struct Options {
        /// Compute the inputs of TPU programs in memory that a TPU can copy from directly
        use_tpu_host_allocator_for_inputs: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let programs = module.walk::<TPUCompileMlirAndExecute>(ir);
    if cx.use_tpu_host_allocator_for_inputs {
        let inputs: Set<Value> = programs.iter().flat_map(|program| program.args(ir)).copied().collect();
        for batch in module.walk::<tf::BatchFunction>(ir) {
            if batched_arguments(batch, ir).is_some_and(|all| all.iter().all(|it| inputs.contains(it))) {
                ir.set_attr(batch, CUSTOM_DEVICE, Attr::string(TPU_HOST));
            }
        }
        for input in inputs {
            if !is_variable(input, ir) {
                produce_for_tpu(input, ir);
            }
        }
    }
    programs.into_iter().for_each(|program| lower(program, ir));
    Ok(())
}

/// The arguments in which the function of `batch` gets whole batches, if there are any.
fn batched_arguments(batch: tf::BatchFunction, ir: &Ir) -> Option<&[Value]> {
    let function = ir.resolve_symbol(*batch, batch.f(ir))?.cast::<Function>(ir)?;
    function.args(ir).get(..batch.in_tensors(ir).len()).filter(|arguments| !arguments.is_empty())
}

fn lower(op: TPUCompileMlirAndExecute, ir: &mut Ir) {
    let args = op.args(ir);
    let new = tf_mlrt::TfTpuCompileAndExecute::new(op.operands(ir))
        .constant_operand_indices(&indices(args, |arg| is_variable(arg, ir)))
        .operands_with_static_shape(&op.operands_with_static_shape(ir).unwrap_or_default())
        .num_operands(Attr::int(Type::integer(32, Sign::Unsigned), args.len() as i64))
        .metadata(op.metadata(ir))
        .mlir_module(op.mlir_module(ir))
        .producer_name(op.producer_name(ir))
        .results(op.result_types(ir));
    ir.cursor_before(op);
    new.replace(op, ir);
}
