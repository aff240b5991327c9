//! For each source dialect, which lowering each of its ops takes, and with which of its parts.

/// Declares a [`Lowering`](crate::driver::Lowering) from rows of `View | View => expression;`. An expression gives a
/// value, or a vector of them for an op with several results, and gives up with `?`.
macro_rules! table {
    ($(#[$doc:meta])* $visibility:vis fn $name:ident($op:ident, $ir:ident, $kernels:pat) { $($($view:ident)|+ => $lower:expr;)* }) => {
        $(#[$doc])*
        $visibility fn $name(op: Op, $ir: &mut Ir, $kernels: crate::Kernels) -> Option<Vec<Value>> {
            $($(if let Some($op) = op.cast::<$view>($ir) {
                return Some(crate::sources::Results::into_vec($lower));
            })+)*
            None
        }
    };
}

pub mod control;
mod sizes;
pub mod tf;
pub mod tfl;
mod tfl_layers;

use relit_core_dialects::quant::Quantized;

use crate::Kernels;
use crate::build::*;

trait Results {
    fn into_vec(self) -> Vec<Value>;
}

impl Results for Value {
    fn into_vec(self) -> Vec<Value> {
        vec![self]
    }
}

impl Results for Vec<Value> {
    fn into_vec(self) -> Vec<Value> {
        self
    }
}

/// Whether any operand or result has elements for which `test` holds.
fn has_elements(op: Op, ir: &Ir, test: impl Fn(Type) -> bool) -> bool {
    op.operands(ir).iter().chain(op.results(ir)).any(|&value| test(element_of(value, ir)))
}

pub fn is_quantized(op: Op, ir: &Ir) -> bool {
    has_elements(op, ir, |element| Quantized::new(element).is_some())
}

/// TOSA's arithmetic takes every integer for signed, and has no complex numbers.
fn is_arithmetic(op: Op, ir: &Ir) -> bool {
    !has_elements(op, ir, |element| element.is_unsigned() || element.as_complex().is_some()) && !is_quantized(op, ir)
}

/// The type of the first result's elements.
fn output(op: impl View, ir: &Ir) -> Type {
    op.op().result_type(ir).element()
}

/// A constant of any dialect, in the shape of its type if that has as many elements.
pub fn constants(op: Op, ir: &mut Ir, _: Kernels) -> Option<Vec<Value>> {
    let value = op.constant(ir).or_else(|| Some(op.cast::<relit_tflite_dialects::tfl::QConst>(ir)?.value(ir)))?;
    let (ty, own) = (op.result_type(ir), value.ty().filter(|own| own.is_ranked_tensor())?);
    let shape = ty.static_shape().filter(|_| ty.element_count() == own.element_count()).or(own.shape())?;
    let value = value.as_dense().map_or(value, |dense| dense.with_type(own.with_shape(shape)).attr());
    Some(vec![tosa::Const::new().values(value).result(Type::tensor(shape, ty.element())).value(ir)])
}
