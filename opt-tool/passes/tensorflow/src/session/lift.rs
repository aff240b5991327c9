//! Binds each argument that `tf.resource_name` calls a variable to a global tensor, with the session's value for it.

use relit_core_dialects::builtin::Module;
use relit_ir::{AttrKind, Blob, Resource};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{BOUND_INPUT, GlobalTensor, bound_input_type};

use super::Session;
use crate::resources::RESOURCE_NAME;

pub static PASS: Pass<Options> =
    pass!("tf-saved-model-lift-variables-test", "Bind variables to global tensors from the sample session", run);
pub static WITHOUT_SESSION: Pass<Options> = pass!(
    "tf-saved-model-lift-variables-invalid-session-test",
    "Bind variables with no session, which fails if there are any",
    run_without_session
);

options! {
    pub struct Options {
        /// Keep the values as resources, at the end of the file
        import_variables_as_dense_resources: bool,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    lift(module, Some(&Session::sample()), cx, ir)
}

fn run_without_session(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    lift(module, None, cx, ir)
}

fn lift(module: Module, session: Option<&Session>, options: &Options, ir: &mut Ir) -> Verdict {
    let (first, mut counts) = (module.body_block(ir).first_op(ir), Map::new());
    for function in module.body_block(ir).ops_of::<Function>(ir) {
        let (mut dictionaries, mut inputs) = (function.arg_dictionaries(ir), function.inputs(ir).to_vec());
        for (attrs, input) in dictionaries.iter_mut().zip(&mut inputs) {
            let Some(name) = attrs.get(RESOURCE_NAME).and_then(Attr::as_name) else { continue };
            if ir.lookup_symbol(*module, name).is_none() {
                let session = session.ok_or_else(|| module.error(ir, "no session provided"))?;
                let value = session.fetch(&name, *module, ir)?;
                let value = value.ok_or_else(|| module.error(ir, format!("has no value for the variable {name}")))?;
                let as_resource = options.import_variables_as_dense_resources;
                let stored = if as_resource { resource(value, &mut counts) } else { value.attr() };
                first.into_iter().for_each(|first| ir.cursor_before(first));
                GlobalTensor::new().sym_name(name).r#type(value.ty()).with_value(stored).is_mutable(true).insert(ir);
            }
            let tensor = ir.find_symbol::<GlobalTensor>(module, name).and_then(|it| bound_input_type(*it, ir));
            *input =
                tensor.ok_or_else(|| function.error(ir, format!("has a variable named like the symbol @{name}")))?;
            *attrs = attrs.with_entry(RESOURCE_NAME, None).with_entry(BOUND_INPUT, Some(Attr::symbol(name)));
        }
        function.args(ir).to_vec().into_iter().zip(&inputs).for_each(|(arg, &ty)| ir.set_type(arg, ty));
        function.set_signature(ir, inputs, function.outputs(ir));
        function.set_dictionaries(ir, Function::ARG_ATTRS, dictionaries);
    }
    Ok(())
}

/// Resources are named after their element type, and numbered from the second on.
fn resource(value: Dense, counts: &mut Map<Type, usize>) -> Attr {
    let (element, count) = (value.element_type(), counts.entry(value.element_type()).or_default());
    let suffix = if *count == 0 { String::new() } else { format!("_{count}") };
    *count += 1;
    let resource = Resource::new(format!("dense_elements_{element}{suffix}").into());
    let bytes = if value.is_splat() { value.bytes().repeat(value.len()) } else { value.bytes().to_vec() };
    resource.blob().get_or_init(|| Blob::new(64, &bytes));
    Attr::new(AttrKind::Resource { ty: value.ty(), resource })
}
