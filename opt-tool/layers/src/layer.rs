//! The call of a layer, and what it says about how it is to be quantized.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{ENTRY_FUNCTION, PartitionedCall, XlaCallModule};

/// Marks a call that may be quantized.
pub const TRAIT: &str = "_tfl_quant_trait";

/// Holds a `Method` message in protobuf's text form.
pub const METHOD: &str = "_quantization_method";
pub const WEIGHTS: usize = 1;
pub const BIAS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    StaticRange,
    WeightOnly,
    Off,
    Unspecified,
}

/// The field names and numbers of the message of a call.
fn words(call: Op, ir: &Ir) -> impl Iterator<Item = &'static str> + use<> {
    let text = call.attr(ir, METHOD).and_then(Attr::as_str).unwrap_or_default();
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Method {
    pub fn of(call: Op, ir: &Ir) -> Method {
        match words(call, ir).next() {
            Some("static_range_ptq") => Method::StaticRange,
            Some("weight_only_ptq") => Method::WeightOnly,
            Some("no_quantization") => Method::Off,
            _ => Method::Unspecified,
        }
    }
}

/// The axis along which the method of a call wants the weights to have a scale each, which is `default` if it names
/// none. `None` if it does not ask for that.
pub fn weights_axis(call: Op, default: usize, ir: &Ir) -> Option<usize> {
    let words: Vec<&str> = words(call, ir).collect();
    let mut entries = words.split(|&word| word == "input_quantized_types");
    let number = |entry: &[&str], field| entry.windows(2).find(|pair| pair[0] == field)?[1].parse::<usize>().ok();
    let entry = entries.find(|entry| number(entry, "key") == Some(WEIGHTS))?;
    entry.contains(&"dimension_specs").then(|| number(entry, "dimension").unwrap_or(default))
}

/// The function of a `tf.PartitionedCall`, or of a `tf.XlaCallModule` whose program is part of the module.
pub fn callee_name(call: Op, ir: &Ir) -> Option<Name> {
    match call.cast::<PartitionedCall>(ir) {
        Some(call) => call.f(ir).as_symbol(),
        None => call.cast::<XlaCallModule>(ir)?.attr(ir, ENTRY_FUNCTION)?.as_symbol(),
    }
}

/// Such a call, with its function.
#[derive(Clone, Copy)]
pub struct Layer {
    pub call: Op,
    pub function: Func,
}

impl Layer {
    /// How the name of a layer's function starts.
    pub const PREFIX: &str = "composite_";

    pub fn of(call: Op, ir: &Ir) -> Option<Layer> {
        Some(Layer { call, function: ir.find_symbol(call, callee_name(call, ir)?)? })
    }

    /// Lifting names each function after the ops in it.
    pub fn name(self, ir: &Ir) -> &'static str {
        self.function.function().sym_name(ir).as_str()
    }

    /// The first op of this kind in the function.
    pub fn find<V: View>(self, ir: &Ir) -> Option<V> {
        self.function.children(ir).find_map(|op| op.cast(ir))
    }
}
