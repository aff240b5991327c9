//! The results of a `tf.XlaCallModule` are those of its program, refined for its operands.

use relit_core_dialects::func::Func;
use relit_hlo::refine::{refine_arguments, refine_shapes};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::XlaCallModule;

use super::Inference;
use super::types::meet;
use crate::xla_call_module::{artifact_of, read, write};

impl Inference {
    /// A program that cannot be read says nothing, and one that cannot be refined says what it declares.
    pub(super) fn infer_artifact(&mut self, ir: &mut Ir, op: XlaCallModule) -> Option<()> {
        let (artifact, operands) = (artifact_of(op, ir)?, op.operand_types(ir));
        require(self.artifacts_tried.insert((*op, operands.clone())))?;
        let mut own = ir.sibling();
        let (program, version) = read(artifact, &mut own).ok()?;
        let main = own.lookup_symbol(program, "main".into())?.cast::<Func>(&own)?;
        let declared = main.function().outputs(&own);

        // The index of the platform and tokens come before the op's own operands and results.
        let mut inputs = main.function().inputs(&own).to_vec();
        let (first_input, first_output) =
            (inputs.len().checked_sub(operands.len())?, declared.len().checked_sub(op.results(ir).len())?);
        inputs[first_input..].iter_mut().zip(operands).for_each(|(input, operand)| *input = meet(*input, operand));
        let refined = refine_arguments(&mut own, main, &inputs)
            .and_then(|()| refine_shapes(&mut own, main))
            .and_then(|()| relit_ir::verify::verify(&own, program));
        let outputs = if refined.is_ok() { main.function().outputs(&own) } else { declared };
        self.refine_results(ir, *op, &outputs[first_output..]);

        if self.rewrites_artifacts && outputs != declared {
            let artifact = write(program, version?, op.use_shardy_partitioner(ir), &mut own).ok()?;
            ir.set_attr(op, "module", artifact);
        }
        Some(())
    }
}
