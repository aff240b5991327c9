//! What a cast that no conversion has resolved does at run time.

use relit_eval::{Datum, Operands, OrFault, Result, types};
use relit_ir::tensor::Element;
use relit_ir::{Ir, Value};

use super::UnrealizedConversionCast;

/// It has a meaning only between types that are held alike.
pub(super) fn cast(op: UnrealizedConversionCast, ir: &Ir, args: &mut Operands) -> Result<Vec<Datum>> {
    let held = |value: &Value| match types::element(value.ty(ir)) {
        Some(Element::Int { width, .. }) => Some(Element::Int { width, signed: true }),
        other => other,
    };
    op.inputs(ir).iter().map(held).eq(op.outputs(ir).iter().map(held)).or_unsupported("a cast between these types")?;
    Ok(args.take_all())
}
