//! Turns large constants into variables, which the model's restoring initializer sets.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_saved_model::{
    EXPORTED_NAMES, INITIALIZER_TYPE, RESTORE_OP, SessionInitializer, has_semantics,
};
use relit_tensorflow_dialects::{tf, tf_type};

use super::{initializers, restorer};

pub static PASS: Pass<Options> = pass!("quant-unfreeze-constants", "Turn large constants into variables", run);

options! {
    pub struct Options {
        /// Constants up to this size stay
        threshold as "size_threshold_in_bytes": i64,
    }
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    // A loop would read the variable in each of its turns.
    let loops = module.walk::<tf::While>(ir).into_iter().flat_map(|it| [it.cond_function(ir), it.body_function(ir)]);
    let frozen: Set<Op> = loops.flatten().chain(initializers(module, ir)).map(|function| *function).collect();
    let functions = module.body_block(ir).ops_of::<Func>(ir).into_iter().filter(|it| !frozen.contains(&**it));
    let constants = functions.flat_map(|function| function.children(ir)).filter_map(|op| op.cast::<tf::Const>(ir));
    let constants: Vec<tf::Const> = constants.filter(|&constant| size(constant, ir) > cx.threshold).collect();
    if constants.is_empty() {
        return Ok(());
    }
    ensure!(module, ir, has_semantics(*module, ir), "is not a SavedModel");
    let initializer = restorer(module, ir).unwrap_or_else(|| add_restorer(module, ir));
    let start = initializer.children(ir).next().ok_or_else(|| initializer.error(ir, "has no body"))?;

    let taken: Set<&str> = module.walk::<tf::VarHandleOp>(ir).into_iter().map(|it| it.shared_name(ir)).collect();
    let mut numbers = 0..;
    for constant in constants {
        let (ty, node) = (constant.result_type(ir), relit_graphdef::location_name(constant.location(ir)));
        let stem = node.map_or("const".into(), |node| node.replace(';', "_"));
        let mut names = numbers.by_ref().map(|number| format!("{stem}_{number}"));
        let name = names.find(|name| !taken.contains(name.as_str())).unwrap_or_default();
        let handle = |ir: &mut Ir| {
            tf::VarHandleOp::new()
                .shared_name(name.as_str())
                .result(Type::tensor(&[], tf_type::resource(&[ty])))
                .value(ir)
        };
        ir.cursor_before(constant);
        let read = tf::ReadVariableOp::new(handle(ir)).result(ty).value(ir);
        ir.replace_all_uses(constant.result(ir), read);
        ir.set_cursor(Place::Before(start));
        let (variable, value) = (handle(ir), tf::Const::of(constant.value(ir)).result(ty).value(ir));
        tf::AssignVariableOp::new(variable, value).validate_shape(false).insert(ir);
        ir.erase(constant);
    }
    Ok(())
}

/// In bytes. Strings count as none.
fn size(constant: tf::Const, ir: &Ir) -> i64 {
    let ty = constant.result_type(ir);
    let width = ty.element().bit_width().map_or(0, |bits| bits.div_ceil(8));
    ty.element_count().unwrap_or(0).saturating_mul(width.into())
}

fn add_restorer(module: Module, ir: &mut Ir) -> Func {
    let top = module.body_block(ir);
    ir.set_cursor(Place::Start(top));
    ir.set_cursor_location(module.location(ir));
    let none = || SessionInitializer::new().initializers(Attr::array::<Attr>([]));
    let session = SessionInitializer::of_module(*module, ir).unwrap_or_else(|| none().insert(ir));
    let function = Func::declare("init_func_restore_op", Type::function([], [])).annotate(INITIALIZER_TYPE, RESTORE_OP);
    let exported = Attr::string_list(&["tf_saved_model.session_initializer_restore_op"]);
    let function = function.annotate(EXPORTED_NAMES, exported).detached(ir);
    let name = SymbolInserter::new(module).insert(ir, function, Some(Place::After(*session)));
    let body = ir.add_block(function.body(ir), &[]);
    ir.at(Place::End(body), |ir| Return::new([]).insert(ir));
    let names = session.functions(ir).into_iter().map(|it| it.function().sym_name(ir)).chain([name]);
    session.set_initializers(ir, Attr::array(names.map(Attr::symbol).collect::<Vec<_>>()));
    function
}
