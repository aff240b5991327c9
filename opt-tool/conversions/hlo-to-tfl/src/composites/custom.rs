//! The composites that LiteRT has custom operators for, with their attributes as the operator's options.

use relit_core_dialects::func::Func;
use relit_hlo::stablehlo::Composite;
use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl::{ConstBytes, Custom};

pub static PASS: Pass =
    pass!("stablehlo-composite-legalize-tfl-custom", "Turn composites into LiteRT's custom operators", run);

/// This operator keeps the keys and values itself, so it needs to know which of the function's caches is its own.
const CACHE: &str = "odml.update_kv_cache";
const OPERATORS: [&str; 4] = [CACHE, "odml.detector", "odml.quantize_and_dequantize", "odml.update_external_kv_cache"];

fn run(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut composites = function.walk::<Composite>(ir);
    composites.retain(|op| OPERATORS.contains(&op.name(ir)));
    let layers = composites.iter().filter(|op| op.name(ir) == CACHE).count() as i64;
    let mut layer = 0;
    for op in composites {
        let mut options = op.attr(ir, "composite_attributes").unwrap_or(Attr::dictionary([]));
        let mut inputs = op.inputs(ir);
        if op.name(ir) == CACHE {
            inputs = inputs.get(2..).ok_or_else(|| op.error(ir, "must take the cached keys and values first"))?;
            options = options.with_entry("layer_index", Some(Attr::i64(layer)));
            options = options.with_entry("num_layers", Some(Attr::i64(layers)));
            layer += 1;
        }
        let options = relit_tflite_format::custom_options(options.as_dictionary().unwrap_or_default());
        let options = options.map_err(|why| op.plain_error(ir, why))?;
        let custom = Custom::new(inputs).custom_code(op.name(ir)).custom_option(ConstBytes(&options));
        ir.cursor_before(op);
        custom.replace(op, ir);
    }
    Ok(())
}
