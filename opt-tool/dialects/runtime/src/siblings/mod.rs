//! The small dialects that TFRT programs use beside the main ones.

/// Moving tensors to and from a GPU, and running compiled programs there.
pub mod gpurt {
    relit_ir::include_ops!("gpurt");
}

/// The type of a parsed protocol buffer.
pub mod proto {
    relit_ir::include_ops!("proto");
}

/// Delegating to TensorFlow's eager runtime.
pub mod tfd {
    use relit_rewrite::prelude::*;

    relit_ir::include_ops!("tfd");

    /// A host tensor that went to TensorFlow and straight back is that tensor.
    fn round_trip(op: ConvertTftToDht, ir: &mut Ir) -> Rewrite {
        let moved = ir.producer::<MoveDhtToTft>(op.input(ir)).filter(|moved| moved.results(ir) == op.operands(ir))?;
        ir.replace(op, [moved.input(ir), moved.in_chain(ir)])
    }
}

/// The type of TFRT's own tensors.
pub mod tfrt_tensor {
    relit_ir::include_ops!("tfrt_tensor");
}

/// Kernels for testing and timing the runtime.
pub mod tfrt_test {
    use crate::tfrt::regions;

    relit_ir::include_ops!("tfrt_test");
}
