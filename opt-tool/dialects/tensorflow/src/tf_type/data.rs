//! How values of the dialect's types are held when they are run.

use relit_eval::Variable;
use relit_eval::types::{self, Sample, StoredAs};
use relit_ir::Type;
use relit_ir::tensor::Element;

use super::{DataType, drop_ref, only_subtype};

/// For the quantized types and the references.
pub const STORED: StoredAs = StoredAs(|ty| {
    let (width, signed) = match DataType::of(ty)? {
        DataType::Qint8 => (8, true),
        DataType::Qint16 => (16, true),
        DataType::Qint32 => (32, true),
        DataType::Quint8 => (8, false),
        DataType::Quint16 => (16, false),
        _ => return types::element(drop_ref(ty)),
    };
    Some(Element::Int { width, signed })
});

/// A handle of a variable that holds what the type says, or else floats of any shape.
pub const VARIABLE: Sample = Sample(|ty, sample| {
    let content = only_subtype(ty).unwrap_or_else(|| Type::unranked_tensor(Type::f32()));
    Ok(Variable::holding(Some(sample(content)?)).into())
});
