//! The protocol buffers in which XLA's ops, and the uniform convolution, say what each axis is for.

use relit_protobuf::{Schema, messages};
use relit_rewrite::prelude::*;

use super::Contraction;

messages! {
    DOT {
        1 lhs_contracting: Repeated Signed;
        2 rhs_contracting: Repeated Signed;
        3 lhs_batch: Repeated Signed;
        4 rhs_batch: Repeated Signed;
    }
    GATHER {
        2 collapsed: Repeated Signed;
        3 start_index_map: Repeated Signed;
        4 index_vector: Implicit Signed;
    }
    CONVOLUTION {
        3 kernel_input: Implicit Signed;
        4 kernel_output: Implicit Signed;
        6 kernel_spatial: Repeated Signed;
        8 input_feature: Implicit Signed;
        10 output_feature: Implicit Signed;
        11 input_spatial: Repeated Signed;
        12 output_spatial: Repeated Signed;
    }
    UNIFORM_CONVOLUTION {
        2 input_feature: Implicit Signed;
        3 input_spatial: Repeated Signed;
        4 kernel_input: Implicit Signed;
        5 kernel_output: Implicit Signed;
        6 kernel_spatial: Repeated Signed;
        8 output_feature: Implicit Signed;
        9 output_spatial: Repeated Signed;
    }
}

/// The bytes of the op's message.
pub fn of(op: Op, ir: &Ir) -> Option<&'static [u8]> {
    op.read::<Name>(ir, "dimension_numbers").map(Name::as_bytes)
}

/// Images with their channels last, and a kernel that ends in its input and output channels.
fn channels_last(schema: &'static Schema, spatial: i64) -> Attr {
    let message = schema.message().with("kernel_input", spatial).with("kernel_output", spatial + 1);
    let message = message.with("input_feature", spatial + 1).with("output_feature", spatial + 1);
    let message = message.with_all("input_spatial", 1..=spatial).with_all("output_spatial", 1..=spatial);
    Attr::string(Name::new(message.with_all("kernel_spatial", 0..spatial).to_bytes()))
}

pub fn convolution(spatial: usize) -> Attr {
    channels_last(&CONVOLUTION, spatial as i64)
}

pub fn uniform_convolution() -> Attr {
    channels_last(&UNIFORM_CONVOLUTION, 2)
}

impl Contraction {
    pub fn of_dot(op: Op, ir: &Ir) -> Option<Contraction> {
        let message = DOT.read(of(op, ir)?).ok()?;
        let axes = |names: [&str; 2]| names.map(|name| message.ints(name).collect());
        Some(Contraction {
            batch: axes(["lhs_batch", "rhs_batch"]),
            summed: axes(["lhs_contracting", "rhs_contracting"]),
        })
    }

    pub fn message(&self) -> Attr {
        let Contraction { batch: [lhs_batch, rhs_batch], summed: [lhs, rhs] } = self.clone();
        let message = DOT.message().with_all("lhs_contracting", lhs).with_all("rhs_contracting", rhs);
        Attr::string(Name::new(message.with_all("lhs_batch", lhs_batch).with_all("rhs_batch", rhs_batch).to_bytes()))
    }
}
