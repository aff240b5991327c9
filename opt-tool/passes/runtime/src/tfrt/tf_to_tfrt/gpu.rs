//! The programs that XLA compiles for a GPU. All other tensors of the graph stay on the host.

use relit_rewrite::conversion::Converter;
use relit_rewrite::prelude::*;
use relit_runtime_dialects::{gpurt, tfrt_fallback};
use relit_tensorflow_dialects::tf::XlaLaunch;

use super::{Gpu, Lowering, outcome};
use crate::lowering::{indices, publish_kernel_functions, runs_on};

patterns! {
    pub(super) static PATTERNS for Lowering = [Lowering::compile_and_execute, Lowering::launch];
}

impl Gpu {
    fn launches(&self, op: XlaLaunch, ir: &Ir) -> bool {
        self.target_gpu && runs_on("GPU", op, ir)
    }

    /// Whether `op` becomes one op of the runtime's. That takes no chain, so it must not be given handles.
    pub(super) fn fuses(&self, op: Op, ir: &Ir) -> bool {
        let fits = |op: XlaLaunch| self.launches(op, ir) && op.resources(ir).is_empty();
        self.use_gpu_compile_and_execute_op && op.cast(ir).is_some_and(fits)
    }
}

impl Lowering {
    /// The runtime does the transfers: it is told which inputs are variables, and which results are used.
    fn compile_and_execute(&mut self, op: XlaLaunch, ir: &mut Ir, converter: &Converter) -> Attempt {
        require(self.shared.options.gpu.fuses(*op, ir))?;
        let name = op.function(ir).as_symbol()?;
        publish_kernel_functions(*op, ir);
        let inputs = converter.operands(op, ir);
        let new = gpurt::CompileAndExecute::new(&inputs)
            .func_name(name.as_str())
            .resource_indices(&indices(&inputs, |input| self.variables.contains(&input)))
            .used_output_indices(&indices(op.results(ir), |result| !result.is_unused(ir)));
        Some(self.replace(op, new.results(converter.types(&op.result_types(ir))), ir))
    }

    /// TensorFlow's kernel runs between transfers. It reads its constants and handles on the host.
    fn launch(&mut self, op: XlaLaunch, ir: &mut Ir, converter: &Converter) -> Attempt {
        require(self.shared.options.gpu.launches(op, ir))?;
        let (tensor, mut inputs) = (tfrt_fallback::tensor(), converter.operands(op, ir));
        publish_kernel_functions(*op, ir);
        let on_device = inputs.iter_mut().skip(op.constants(ir).len()).take(op.args(ir).len());
        for input in on_device {
            *input = match self.variables.contains(input) {
                true => gpurt::MaybeTransferVariable::new(*input).result(tensor).value(ir),
                false => gpurt::TransferToDevice::new(*input).result(tensor).value(ir),
            };
        }
        Some(self.fallback_kernel(*op, &inputs, ir).map(|kernel| {
            let (chain, mut outputs) = outcome(*op, kernel, ir);
            for (output, old) in outputs.iter_mut().zip(op.results(ir).to_vec()) {
                if !old.is_unused(ir) {
                    *output = gpurt::TransferFromDevice::new(*output).result(tensor).value(ir);
                }
            }
            self.finish(*op, chain, outputs, ir);
        }))
    }
}
