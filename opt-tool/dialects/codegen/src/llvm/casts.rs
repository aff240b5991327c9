//! The rules for casts.

use relit_rewrite::prelude::*;

use super::{Bitcast, SExt, types};

pub fn verify_extension(op: SExt, ir: &Ir) -> Verdict {
    let (from, to) = (op.arg(ir).ty(ir), op.result_type(ir));
    let problem = match (from.shape(), to.shape()) {
        (Some(_), None) => "input type is a vector but output type is an integer",
        (None, Some(_)) => "input type is an integer but output type is a vector",
        (a, b) if a != b => "input and output vectors are of incompatible shape",
        _ if to.element().bit_width() <= from.element().bit_width() => {
            "integer width of the output type is smaller or equal to the integer width of the input type"
        }
        _ => return Ok(()),
    };
    Err(op.plain_error(ir, problem))
}

pub fn verify_bitcast(op: Bitcast, ir: &Ir) -> Verdict {
    let (from, to) = (op.arg(ir).ty(ir), op.result_type(ir));
    let problem = match (types::address_space(from.element()), types::address_space(to.element())) {
        (None, None) => return Ok(()),
        (None, _) | (_, None) => "can only cast pointers from and to pointers",
        _ if to.is_vector() && !from.is_vector() => "cannot cast pointer to vector of pointers",
        _ if from.is_vector() && !to.is_vector() => "cannot cast vector of pointers to pointer",
        (a, b) if a != b => "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead",
        _ => return Ok(()),
    };
    Err(op.error(ir, problem))
}
