//! The calls of `mark_tensor`, with which PyTorch's exporter tags the inputs and outputs of a composite.

use relit_hlo::stablehlo::CustomCall;
use relit_rewrite::prelude::*;
use serde_json::Value as Json;

/// An op that returns its operand. Its `backend_config` is these fields in JSON.
pub struct Mark {
    pub op: Op,
    pub name: String,
    /// Tells apart the composites of one name.
    pub id: String,
    pub position: i64,
    pub is_input: bool,
    pub attributes: Option<Attr>,
}

pub fn is_mark(op: Op, ir: &Ir) -> bool {
    op.cast::<CustomCall>(ir).is_some_and(|call| call.call_target_name(ir) == "mark_tensor")
}

impl Mark {
    pub fn read(call: CustomCall, ir: &Ir) -> Result<Mark, Diagnostic> {
        let is_identity = call.inputs(ir).len() == 1 && call.operand_types(ir) == call.result_types(ir);
        ensure!(call, ir, is_identity, "must have one operand, and one result of its type");
        let text = call.backend_config(ir).and_then(Attr::as_str).unwrap_or_default();
        let config: Json = serde_json::from_str(text)
            .map_err(|why| call.error(ir, format_args!("has no JSON as its backend_config: {why}")))?;
        let invalid = |key: &str| call.error(ir, format_args!("has no valid '{key}' in its backend_config"));
        Ok(Mark {
            op: *call,
            name: config["name"].as_str().ok_or_else(|| invalid("name"))?.to_owned(),
            id: config["id"].to_string(),
            position: config["pos"].as_i64().ok_or_else(|| invalid("pos"))?,
            is_input: config["is_input"].as_bool().ok_or_else(|| invalid("is_input"))?,
            attributes: match &config["attr"] {
                Json::Null => None,
                given => Some(attribute(given).filter(|_| given.is_object()).ok_or_else(|| invalid("attr"))?),
            },
        })
    }
}

/// Numbers are `i64` or `f32`, and a list of numbers or bools is a tensor.
fn attribute(json: &Json) -> Option<Attr> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(value) => Attr::bool(*value),
        Json::Number(number) if number.is_f64() => Attr::f32(number.as_f64()?),
        Json::Number(number) => Attr::i64(number.as_i64()?),
        Json::String(text) => Attr::string(text.as_str()),
        Json::Array(items) => tensor(items).map(Dense::attr).or_else(|| list(items))?,
        Json::Object(entries) => {
            require(!entries.contains_key(""))?;
            let entries = entries.iter().map(|(key, value)| Some(NamedAttr::new(key.as_str(), attribute(value)?)));
            Attr::dictionary(entries.collect::<Option<Vec<_>>>()?)
        }
    })
}

fn tensor(items: &[Json]) -> Option<Dense> {
    let ty = |element| Type::tensor(&[items.len() as i64], element);
    if items.iter().all(Json::is_i64) {
        Some(Dense::from_i64s(ty(Type::i64()), items.iter().filter_map(Json::as_i64)))
    } else if items.iter().all(Json::is_number) {
        Some(Dense::from_f64s(ty(Type::f32()), items.iter().filter_map(Json::as_f64)))
    } else {
        let bools = items.iter().map(|item| item.as_bool().map(i64::from)).collect::<Option<Vec<_>>>()?;
        Some(Dense::from_i64s(ty(Type::i1()), bools))
    }
}

fn list(items: &[Json]) -> Option<Attr> {
    items.iter().map(attribute).collect::<Option<Vec<_>>>().map(Attr::array)
}
