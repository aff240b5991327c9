//! The composite functions of TensorFlow Text, which become its custom operators.

use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_type;
use relit_tflite_format::custom_options;

use super::{Composite, Fusion, check};

pub fn fuse(composite: Composite, name: &str, attrs: Attr, ir: &mut Ir) -> Fusion {
    let (inputs, outputs) = (composite.function.inputs(ir), composite.function.outputs(ir));
    let text = inputs.first().filter(|ty| tf_type::is_string(ty.element()));
    let (keys, counts): (&[&str], _) = match name {
        // The tokens come with a list of offsets for each dimension of the text.
        "tftext:WhitespaceTokenizer" => (&[], text.and_then(|text| Some((1, text.rank()? + 1)))),
        "tftext:Ngrams" => {
            (&["width", "string_separator", "axis", "reduction_type"], Some((inputs.len(), inputs.len())))
        }
        "tftext:custom:SgnnProjection" => (&["hash_seed", "buckets"], Some((2, 1))),
        _ => return Ok(()),
    };
    check(text.is_some(), format!("The first argument of {name} must be strings"))?;
    check(counts == Some((inputs.len(), outputs.len())), format!("Mismatched number of inputs and outputs of {name}"))?;
    let option = |key: &&str| {
        attrs.get(key).map(|value| NamedAttr::new(*key, value)).ok_or(format!("'{key}' attribute is not set"))
    };
    let options: Vec<NamedAttr> = keys.iter().map(option).collect::<Result<_, _>>()?;
    let options = if options.is_empty() { Vec::new() } else { custom_options(&options)? };
    composite.become_custom(name, &options, ir);
    Ok(())
}
