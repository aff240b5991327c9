//! Starts each entry function of a saved model with a `tfl.call_once` of each session initializer, the last one first.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::SessionInitializer;
use relit_tflite_dialects::tfl::CallOnce;

pub static PASS: Pass = pass!("tfl-insert-call-once-op", "Call the session initializers from each entry function", run)
    .titled("InsertCallOnceOpFromSessionInitializerPass");

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let initializers = SessionInitializer::of_module(*module, ir).map(|op| op.functions(ir)).unwrap_or_default();
    let is_entry = |op: &Op| op.is::<Func>(ir) && op.read::<&[NamedAttr]>(ir, "tf.entry_function").is_some();
    for function in module.children(ir).filter(is_entry).collect::<Vec<_>>() {
        let Some(body) = function.region(ir, 0).entry(ir) else { continue };
        for initializer in &initializers {
            let name = initializer.function().sym_name(ir);
            let call = CallOnce::new().at(function.location(ir)).session_init_function(name).detached(ir);
            ir.move_op(call, Place::Start(body));
        }
    }
    Ok(())
}
