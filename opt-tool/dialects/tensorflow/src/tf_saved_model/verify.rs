//! The rules of a SavedModel. Most hang on the dialect's attributes, not on its ops.

use relit_core_dialects::builtin::Module;
use relit_ir::have_compatible_shapes;
use relit_ir::interfaces::AttrSite;

use super::*;

pub fn global_tensor(global: GlobalTensor, ir: &Ir) -> Verdict {
    let ty = global.r#type(ir);
    if let Some(actual) = global.value(ir).and_then(Attr::ty) {
        let fits = ty.is_tensor() && actual.is_tensor() && have_compatible_shapes(&[ty, actual]);
        ensure_plain!(global, ir, fits, "'type' and 'value' attributes should have compatible tensor types");
    }
    let is_settled = global.is_mutable(ir) || ty.has_static_shape();
    ensure_plain!(
        global,
        ir,
        is_settled,
        "'type' attribute for immutable 'tf_saved_model.global_tensor' should have a static shape"
    );
    Ok(())
}

pub fn session_initializer(op: SessionInitializer, ir: &Ir) -> Verdict {
    for name in op.initializers(ir) {
        let function = ir.resolve_symbol(*op, name).and_then(|symbol| symbol.cast::<Func>(ir));
        let function = function.ok_or_else(|| op.error(ir, "the initializer function does not exist"))?;
        let names = exported_names(*function, ir).len();
        ensure!(op, ir, function.function().outputs(ir).is_empty(), "the initializer function should have no output");
        ensure!(op, ir, names > 0, "the initializer function should be exported");
        ensure!(op, ir, names == 1, "the initializer function should have only one exported names");
    }
    Ok(())
}

pub fn attribute(op: Op, ir: &Ir, site: AttrSite, NamedAttr { name, value }: NamedAttr) -> Verdict {
    let kind = match (site, name.as_str()) {
        (AttrSite::Op, SEMANTICS) => return module(op, ir),
        (AttrSite::Op, UNDER_CONSTRUCTION) => return Ok(()),
        (AttrSite::Op, EXPORTED_NAMES) => return export(op, ir, value),
        (AttrSite::Op, INITIALIZER_TYPE) => return initializer_type(op, ir, value),
        (AttrSite::Argument(index), BOUND_INPUT) => return binding(Function::wrap(op), ir, index, value),
        (AttrSite::Argument(_) | AttrSite::Result(_), INDEX_PATH) => return index_path(op, ir, value),
        (AttrSite::Op, _) => "",
        (AttrSite::Argument(_), _) => "arg ",
        (AttrSite::Result(_), _) => "result ",
    };
    Err(op.plain_error(ir, format_args!("unknown tf_saved_model dialect {kind}attribute '{name}'")))
}

fn index_path(op: Op, ir: &Ir, path: Attr) -> Verdict {
    ensure_plain!(op, ir, path.as_array().is_some(), "'{INDEX_PATH}' attribute should be an ArrayAttr");
    let is_step = |step: &Attr| step.as_name().is_some() || step.as_int().is_some_and(|index| index.width() == 64);
    let all_steps = path.as_array().unwrap_or_default().iter().all(is_step);
    ensure_plain!(op, ir, all_steps, "'{INDEX_PATH}' elements should be strings or 64-bit integers");
    Ok(())
}

fn binding(function: Function, ir: &Ir, index: usize, reference: Attr) -> Verdict {
    let fail = |message: String| function.plain_error(ir, message);
    let name = reference
        .as_symbol()
        .ok_or_else(|| fail(format!("'{BOUND_INPUT}' attribute should be a FlatSymbolRefAttr")))?;
    let symbol = bound_input(function, ir, index).ok_or_else(|| {
        fail(format!("'{BOUND_INPUT}' attribute must reference a valid symbol, got invalid symbol '{name}'"))
    })?;
    let wanted = bound_input_type(symbol, ir).ok_or_else(|| symbol.plain_error(ir, "unknown symbol operation"))?;
    let actual = function.inputs(ir)[index];
    ensure_plain!(function, ir, actual == wanted, "bound input with type '{actual}' expected to have type '{wanted}'");
    Ok(())
}

fn initializer_type(op: Op, ir: &Ir, value: Attr) -> Verdict {
    ensure_plain!(op, ir, op.is::<Func>(ir), "Attribute {INITIALIZER_TYPE} should be on a func::FuncOp.");
    ensure_plain!(op, ir, value.as_str().is_some(), "Attribute {INITIALIZER_TYPE} should be a StringAttr.");
    let kind = value.as_str().unwrap_or_default();
    let is_known = [RESTORE_OP, INIT_OP].contains(&kind);
    ensure_plain!(op, ir, is_known, "{INITIALIZER_TYPE} should be one of '{RESTORE_OP}' or '{INIT_OP}'. Got: {kind}");
    Ok(())
}

fn export(op: Op, ir: &Ir, names: Attr) -> Verdict {
    let may_export = op.is::<Func>(ir) || op.is::<GlobalTensor>(ir);
    ensure_plain!(op, ir, may_export, "'{EXPORTED_NAMES}' must be on a 'func' or 'tf_saved_model.global_tensor' op");
    let are_strings = names.as_array().is_some_and(|names| names.iter().all(|name| name.as_name().is_some()));
    ensure_plain!(op, ir, are_strings, "'{EXPORTED_NAMES}' must be an array of strings");
    let Some(module) = op.parent(ir).filter(|&parent| has_semantics(parent, ir)) else {
        let message =
            format_args!("'{EXPORTED_NAMES}' must be on an op whose immediate parent has attribute '{SEMANTICS}'");
        return Err(op.plain_error(ir, message));
    };
    op.cast(ir).map_or(Ok(()), |function| exported_signature(function, ir, module.has_attr(ir, UNDER_CONSTRUCTION)))
}

fn exported_signature(function: Function, ir: &Ir, is_under_construction: bool) -> Verdict {
    let mut bound = Vec::new();
    for index in 0..function.inputs(ir).len() {
        let attr = |name| function.arg_attr(ir, index, name);
        if let Some(symbol) = attr(BOUND_INPUT) {
            bound.push(symbol);
        } else if attr(INDEX_PATH).is_some() {
            ensure_plain!(
                function,
                ir,
                bound.is_empty(),
                "all '{INDEX_PATH}' arg attributes should precede all '{BOUND_INPUT}' arg attributes"
            );
        } else {
            let is_named = attr("tf.resource_name").is_some();
            ensure_plain!(
                function,
                ir,
                is_named,
                "all arguments should have '{INDEX_PATH}', '{BOUND_INPUT}' or 'tf.resource_name' attributes"
            );
            ensure_plain!(
                function,
                ir,
                is_under_construction,
                "'tf.resource_name' attribute is not allowed unless it is being under construction"
            );
        }
    }
    let are_distinct = bound.iter().collect::<Set<_>>().len() == bound.len();
    ensure_plain!(function, ir, are_distinct || is_under_construction, "duplicate '{BOUND_INPUT}' binding");
    let all_placed = (0..function.outputs(ir).len()).all(|index| function.result_attr(ir, index, INDEX_PATH).is_some());
    ensure_plain!(function, ir, all_placed, "all results should have '{INDEX_PATH}' attributes");
    Ok(())
}

fn module(module: Op, ir: &Ir) -> Verdict {
    ensure_plain!(module, ir, module.is::<Module>(ir), "'{SEMANTICS}' must be on a module op");
    let mut exporters = Map::new();
    for op in module.children(ir) {
        op.attr(ir, EXPORTED_NAMES).map_or(Ok(()), |names| export(op, ir, names))?;
        for name in exported_names(op, ir) {
            if let Some(first) = exporters.insert(name, op) {
                let error = op.plain_error(ir, format_args!("duplicate exported name '{name}'"));
                return Err(error.note_at(first.location(ir), "previously seen here"));
            }
        }
    }
    module.children(ir).filter_map(|op| op.cast(ir)).try_for_each(|func: Func| visibility(func.function(), ir))?;
    initializers(module, ir)?;
    references(module, ir)
}

fn visibility(function: Function, ir: &Ir) -> Verdict {
    let name = function.sym_name(ir);
    if is_exported(*function, ir) {
        ensure_plain!(function, ir, function.is_public(ir), "exported function @{name} should be public");
        return Ok(());
    }
    ensure_plain!(function, ir, !function.is_public(ir), "non-exported function @{name} should be private");
    let is_marked = |attrs: &Attr| attrs.get(INDEX_PATH).or(attrs.get(BOUND_INPUT)).is_some();
    let has_marks = function.arg_dictionaries(ir).iter().chain(&function.result_dictionaries(ir)).any(is_marked);
    ensure_plain!(
        function,
        ir,
        !has_marks,
        "can only apply 'tf_saved_model' argument attributes to exported functions"
    );
    Ok(())
}

fn initializers(module: Op, ir: &Ir) -> Verdict {
    let mut all = module.children(ir).filter_map(|op| op.cast::<SessionInitializer>(ir));
    let Some(first) = all.next() else { return Ok(()) };
    if let Some(second) = all.next() {
        return Err(second.plain_error(ir, "there must be no more than one session_initializer op"));
    }
    let mut kinds = Set::new();
    for function in first.functions(ir) {
        let Some(kind) = function.attr(ir, INITIALIZER_TYPE) else { continue };
        ensure_plain!(
            function,
            ir,
            kinds.insert(kind),
            "Attribute {INITIALIZER_TYPE} should not have duplicate values. Found duplicate: {kind}"
        );
    }
    Ok(())
}

/// Only the session initializer refers to exported functions.
fn references(module: Op, ir: &Ir) -> Verdict {
    let Some(uses) = module.symbol_uses(ir) else {
        return Err(module.plain_error(ir, format_args!("modules with '{SEMANTICS}' must have analyzable symbol uses")));
    };
    for found in uses.iter().filter(|found| !found.user.is::<SessionInitializer>(ir)) {
        let symbol = ir.resolve_symbol(found.user, found.reference);
        if let Some(function) = symbol.filter(|&symbol| symbol.is::<Func>(ir) && is_exported(symbol, ir)) {
            let error = found.user.plain_error(ir, "exported function cannot be internally referenced");
            return Err(error.note_at(function.location(ir), "references this exported function"));
        }
    }
    Ok(())
}
