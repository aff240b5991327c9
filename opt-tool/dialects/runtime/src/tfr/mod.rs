//! The `tfr` dialect: functions that compose a TensorFlow op from others, on tensors of any type and shape.

mod patterns;
mod quantized;
mod verify;

use relit_core_dialects::{arith, shape};
use relit_ir::text::Writer;
use relit_rewrite::inlining::Inlining;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser};
use relit_tensorflow_dialects::{tf, tf_type};

pub use patterns::constant_tensor;

relit_ir::include_ops!("tfr");

/// On an argument: the attribute of the op that it stands for.
pub const NAME: &str = "tfr.name";
/// On such an argument: its value if the op lacks the attribute.
pub const DEFAULT: &str = "tfr.default";

/// `!tfr.tensor`.
pub fn tensor() -> Type {
    Type::dialect(&TENSOR_TYPE, [])
}

/// `!tfr.tensor_list`.
pub fn tensor_list() -> Type {
    Type::dialect(&TENSOR_LIST_TYPE, [])
}

/// `!tfr.attr`.
pub fn attribute() -> Type {
    Type::dialect(&ATTR_TYPE, [])
}

/// The attribute names that a tensor or list type gives.
pub fn keys(ty: Type) -> Vec<Name> {
    let params = ty.params(&TENSOR_TYPE).or(ty.params(&TENSOR_LIST_TYPE));
    params.unwrap_or_default().iter().filter_map(|key| key.as_name()).collect()
}

/// A `tfr.cast` at the cursor.
pub fn cast(ir: &mut Ir, value: Value, ty: Type) -> Value {
    Cast::new(value).result(ty).value(ir)
}

/// The builtin tensor that `value` is cast from.
pub fn source_tensor(value: Value, ir: &Ir) -> Option<Value> {
    let source = ir.producer::<Cast>(value)?.arg(ir);
    source.ty(ir).is_tensor().then_some(source)
}

/// A constant of type `ty` at the cursor. A number is converted to that type, and a list of them to a vector.
pub fn materialize(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    if ty.is(&ATTR_TYPE) {
        return (!value.is_unit()).then(|| Constant::new().with_value(value).result(ty).value(ir));
    }
    let value = match value.as_array() {
        Some(members) if ty.element_count() == Some(members.len() as i64) => {
            let members: Option<Vec<Attr>> = members.iter().map(|&member| number_as(member, ty.element())).collect();
            Dense::from_elements(ty, members?)?.attr()
        }
        _ => number_as(value, ty)?,
    };
    arith::Constant::can_hold(value, ty).then(|| arith::Constant::of(value).value(ir))
}

/// `None` if an integer does not fit.
fn number_as(number: Attr, ty: Type) -> Option<Attr> {
    if number.ty() == Some(ty) {
        Some(number)
    } else if ty.is_float() {
        Some(Dense::from_f64s(Type::tensor(&[], ty), [number.as_f64()?]).element(0))
    } else {
        let value = number.as_i64().filter(|_| ty.is_integer() || ty.is_index())?;
        Some(Attr::int(ty, value)).filter(|converted| converted.as_i64() == Some(value))
    }
}

/// `<A, B>`, `<[A, B]>` or nothing.
fn parse_keys(parser: &mut Parser) -> Parse<Vec<Attr>> {
    let key = |parser: &mut Parser| parser.keyword().map(Attr::string);
    if !parser.at("<") {
        return Ok(Vec::new());
    }
    parser.between("<>", |parser| if parser.at("[") { parser.list("[]", key) } else { parser.commas(key) })
}

fn print_keys(writer: &mut Writer, keys: &[Attr]) {
    if !keys.is_empty() {
        writer.bracketed("", |writer| writer.commas(keys.iter().filter_map(|key| key.as_str()), Writer::text));
    }
}

const INLINING: Inlining = Inlining { cast: convert_for_call, adjust: hand_on_attrs, ..Inlining::ANYTHING };

fn convert_for_call(ir: &mut Ir, value: Value, ty: Type) -> Option<Value> {
    let from = value.ty(ir);
    if from.is_signless() && ty.is_signless() {
        let widens = from.bit_width() < ty.bit_width();
        let resized = if widens { arith::ExtSI::new(value).untyped() } else { arith::TruncI::new(value).untyped() };
        Some(resized.result(ty).value(ir))
    } else if from.is(&TENSOR_TYPE) && ty.is(&TENSOR_TYPE) {
        Some(cast(ir, value, ty))
    } else {
        // No op converts a list, and each op that takes one ignores its keys.
        (from.is(&TENSOR_LIST_TYPE) && ty.is(&TENSOR_LIST_TYPE)).then_some(value)
    }
}

/// The calls that take the place of one run where that did.
fn hand_on_attrs(call: Op, inlined: &[Op], ir: &mut Ir) {
    let attrs = tf::device_and_underscored_attrs(call, ir);
    let calls: Vec<Call> = inlined.iter().flat_map(|op| op.walk(ir)).collect();
    calls.into_iter().for_each(|inner| ir.add_attrs(inner, attrs.iter().copied()));
}
