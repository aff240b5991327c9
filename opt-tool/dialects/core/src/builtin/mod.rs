//! The `builtin` dialect: modules, and the casts that stand in while a conversion is under way.

mod kernels;

use relit_rewrite::prelude::*;

relit_ir::include_ops!("builtin");

impl Module {
    /// The block that holds the module's ops.
    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("a module has a block")
    }
}

fn verify_module(module: Module, ir: &Ir) -> Verdict {
    for attr in module.discardable_attrs(ir) {
        let name = attr.name;
        ensure!(
            module,
            ir,
            name.contains('.'),
            "can only contain attributes with dialect-prefixed names, found: '{name}'"
        );
    }
    Ok(())
}

fn verify_cast(cast: UnrealizedConversionCast, ir: &Ir) -> Verdict {
    ensure!(cast, ir, !cast.outputs(ir).is_empty(), "expected at least one result for cast operation");
    Ok(())
}

/// A cast that changes no type, or that undoes the cast before it, is what it started from.
fn cancel_casts(cast: UnrealizedConversionCast, _: &[Option<Attr>], ir: &mut Ir) -> Fold {
    let (inputs, types) = (cast.inputs(ir), cast.result_types(ir));
    let earlier = inputs.first().and_then(|&first| ir.producer::<UnrealizedConversionCast>(first));
    let origin = earlier.filter(|earlier| earlier.outputs(ir) == inputs).map(|earlier| earlier.inputs(ir));
    let same = [Some(inputs), origin].into_iter().flatten().find(|values| ir.types_of(values) == types)?;
    Some(same.iter().copied().collect())
}
