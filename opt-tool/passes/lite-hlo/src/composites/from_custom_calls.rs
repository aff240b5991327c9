//! Releases of StableHLO without composites carry each as a call of the target `stablehlo.composite`.

use relit_core_dialects::builtin::Module;
use relit_hlo::stablehlo::{Composite, CustomCall};
use relit_rewrite::prelude::*;

pub static PASS: Pass =
    pass!("stablehlo-custom-call-legalize-composite", "Make composites of the custom calls that stand for them", run);

const CONFIG: &str = "composite.backend_config";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in module.walk::<CustomCall>(ir) {
        if op.call_target_name(ir) != Composite::DEF.name {
            continue;
        }
        let entry = |key| op.attr(ir, CONFIG).and_then(|config| config.get(key));
        let name = entry("name").and_then(Attr::as_name);
        let attributes = entry("attributes").filter(|it| it.as_dictionary().is_some());
        let (Some(name), Some(attributes)) = (name, attributes) else {
            return Err(
                op.error(ir, format_args!("needs '{CONFIG}' with a string 'name' and a dictionary 'attributes'"))
            );
        };
        let [decomposition] = op.called_computations(ir)[..] else {
            return Err(op.error(ir, "must call one computation, the decomposition"));
        };
        ir.cursor_before(op);
        let composite = Composite::new(op.inputs(ir)).name(name).composite_attributes(attributes);
        composite.decomposition(decomposition).replace(op, ir);
    }
    Ok(())
}
