//! Replaces the session initializer with an exported function `session_initializer` that calls each initializer.
//! One with bound inputs, which a call cannot pass, is refused.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func, Return};

use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{EXPORTED_NAMES, SessionInitializer};

pub static PASS: Pass = pass!(
    "tf-saved-model-convert-session-initializer-to-function",
    "Turn the session initializer into a function",
    run
);

const NAME: &str = "session_initializer";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let Some(op) = SessionInitializer::of_module(*module, ir) else { return Ok(()) };
    ir.cursor_before(op);
    let function =
        Func::declare(NAME, Type::function([], [])).annotate(EXPORTED_NAMES, Attr::string_list(&[NAME])).insert(ir);
    let body = ir.add_block(function.body(ir), &[]);
    ir.set_cursor(Place::End(body));
    for initializer in op.functions(ir) {
        let name = initializer.sym_name(ir);
        ensure!(
            op,
            ir,
            initializer.function().inputs(ir).is_empty(),
            "cannot become calls, since @{name} has bound inputs"
        );
        ir.remove_attr(initializer, EXPORTED_NAMES);
        ir.set_visibility(initializer, Visibility::Private);
        Call::to(initializer, ir, &[]).insert(ir);
    }
    Return::new([]).insert(ir);
    ir.erase(op);
    Ok(())
}
