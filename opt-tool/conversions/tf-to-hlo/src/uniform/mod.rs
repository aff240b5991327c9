//! From TensorFlow's `qint` types and `tf.Uniform*` ops to integers and MHLO's quantized types.

pub mod convert_types;
mod convolution;
pub mod to_mhlo;
pub mod verify;

use relit_core_dialects::func::Func;
use relit_ir::Sign;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::DataType;

/// The width and signedness of a `qint` type, or of a tensor of one.
fn qint_storage(ty: Type) -> Option<(u32, bool)> {
    match DataType::of(ty.element())? {
        DataType::Qint8 => Some((8, true)),
        DataType::Qint16 => Some((16, true)),
        DataType::Qint32 => Some((32, true)),
        DataType::Quint8 => Some((8, false)),
        DataType::Quint16 => Some((16, false)),
        _ => None,
    }
}

fn is_qint(ty: Type) -> bool {
    qint_storage(ty).is_some()
}

/// Whether an operand or result of `op` has a `qint` type.
fn has_qint(op: Op, ir: &Ir) -> bool {
    op.operands(ir).iter().chain(op.results(ir)).any(|value| is_qint(value.ty(ir)))
}

/// `ty` with plain integers in place of `qint` elements.
fn as_integers(ty: Type) -> Type {
    qint_storage(ty).map_or(ty, |(width, is_signed)| {
        ty.with_element(Type::integer(width, if is_signed { Sign::Signless } else { Sign::Unsigned }))
    })
}

/// Whether `op` computes on `qint` values, with their scales and zero points as operands.
fn is_uniform_op(op: Op, ir: &Ir) -> bool {
    op.is::<tf::UniformDequantize>(ir)
        || op.is::<tf::UniformRequantize>(ir)
        || op.name(ir).starts_with("tf.UniformQuantize")
}

/// Removes each cast of a `qint` type to itself.
fn drop_idle_casts(function: Func, ir: &mut Ir) {
    for cast in function.walk::<tf::Cast>(ir) {
        let input = cast.x(ir);
        if is_qint(input.ty(ir)) && input.ty(ir) == cast.result_type(ir) {
            ir.replace(cast, [input]);
        }
    }
}

/// The integers of a `qint` constant.
fn constant_integers(op: tf::Const, ir: &Ir) -> Result<Dense, Diagnostic> {
    relit_graphdef::decode_integers(op.value(ir), as_integers(op.result_type(ir)))
        .ok_or_else(|| op.error(ir, "failed to get DenseElementAttr.").then(not_legalized(*op, ir)))
}

fn not_legalized(op: Op, ir: &Ir) -> Diagnostic {
    op.plain_error(ir, format_args!("failed to legalize operation '{}'", op.name(ir)))
}
