//! The ops with which a compiled program calls back to the host. Each carries a function that tells its shapes.

use relit_rewrite::prelude::*;
use relit_syntax::{ParseOptions, Source, parse_file};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::shapes::Facts;

use super::{Inference, infer_function};

impl Inference {
    /// The function is in a module that the op holds as text.
    pub(super) fn infer_host_module(&mut self, ir: &mut Ir, op: Op) -> Option<()> {
        let (text, mut host) = (op.attr(ir, "host_mlir_module")?.as_name()?, ir.sibling());
        let module = parse_file(&mut host, Source::new("host", text.as_bytes()), ParseOptions::default()).ok()?.root;
        relit_ir::verify::verify(&host, module).ok()?;
        let function = host.lookup_symbol(module, "host_func".into())?.cast::<Function>(&host)?;
        infer_function(function, &mut host, &op.operand_types(ir)).ok()?;
        self.refine_results(ir, op, function.outputs(&host));
        Some(())
    }

    /// The function receives the op's operands over a channel. It gets its own copies of the constant ones.
    pub(super) fn infer_host_function(&mut self, ir: &mut Ir, op: Op) {
        let function = tf::function_of(op, ir, "shape_inference_graph").map(|it| it.function());
        let Some(function) = function.filter(|&it| self.callers(it).len() == 1) else { return };
        let Some(first) = function.entry(ir).and_then(|entry| entry.first_op(ir)) else { return };
        let is_receiver = |it: &Op| matches!(it.name(ir), "tf._XlaRecvAtHost" | "tf._XlaRecvAtHostV2");
        let receiver =
            function.children(ir).filter(is_receiver).find(|it| it.attr(ir, "key") == op.attr(ir, "send_key"));
        let (received, revision) = (receiver.map_or(Vec::new(), |it| it.results(ir).to_vec()), ir.revision());
        ir.cursor_before(first);
        for (sent, received) in op.operands(ir).to_vec().into_iter().zip(received) {
            if let Some(constant) = self.constants.constant(sent, ir).filter(|_| !received.is_unused(ir)) {
                let copy = tf::Const::of(constant).result(received.ty(ir)).value(ir);
                ir.replace_all_uses(received, copy);
            }
        }
        let (inputs, has_new_constants) = (op.operand_types(ir), ir.revision() != revision);
        self.enter(ir, function, &inputs, has_new_constants);
        self.refine_results(ir, op, function.outputs(ir));
    }
}
