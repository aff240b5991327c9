//! Gives a saved model one entry, `main`, which takes the inputs and gives the outputs of all its signatures.
//!
//! The signatures become private. If two inputs, or two outputs, have one name, all get their function's as a prefix.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::symbols::Visibility;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_saved_model::{INDEX_PATH, exported_names, has_semantics, is_exported};

use super::{ENTRY, MAIN, call_of, initializers};
use crate::table_order::table_order;

pub static PASS: Pass = pass!("quant-insert-main-function", "Add a main function that calls every signature", run);

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    ensure!(module, ir, has_semantics(*module, ir), "is not a SavedModel");
    let initializers = initializers(module, ir);
    let mut signatures = module.body_block(ir).ops_of::<Func>(ir);
    signatures.retain(|it| {
        is_exported(**it, ir) && it.has_attr(ir, ENTRY) && !initializers.iter().any(|other| **other == **it)
    });
    let signatures: Vec<Function> = signatures.into_iter().map(Func::function).collect();
    let is_rival = |&op: &Op| exported_names(op, ir).contains(&MAIN.into()) && !signatures.iter().any(|it| **it == op);
    if let Some(rival) = module.children(ir).find(is_rival) {
        return Err(rival.error(ir, format_args!("is exported as '{MAIN}', but is not a signature with '{ENTRY}'")));
    }
    free_name(module, ir);
    let inputs = tensor_names(&signatures, "inputs", Function::inputs, ir)?;
    let outputs = tensor_names(&signatures, "outputs", Function::outputs, ir)?;

    let types = |of: fn(Function, &Ir) -> &'static [Type]| -> Vec<Type> {
        signatures.iter().flat_map(|&it| of(it, ir)).copied().collect()
    };
    let (input_types, output_types) = (types(Function::inputs), types(Function::outputs));
    ir.set_cursor(Place::End(module.body_block(ir)));
    ir.set_cursor_location(module.location(ir));
    let lists =
        [("inputs", &inputs), ("outputs", &outputs)].map(|(key, it)| NamedAttr::new(key, it.join(",").as_str()));
    let main = Func::declare(MAIN, Type::function(&input_types[..], output_types));
    let main = main.annotate(ENTRY, Attr::dictionary(lists));
    let main = main.annotate("tf_saved_model.exported_names", Attr::array([Attr::from(MAIN)])).insert(ir).function();
    for (list, names) in [(Function::ARG_ATTRS, &inputs), (Function::RESULT_ATTRS, &outputs)] {
        let path =
            |name: &String| Attr::dictionary([NamedAttr::new(INDEX_PATH, Attr::array([Attr::from(name.as_str())]))]);
        main.set_dictionaries(ir, list, names.iter().map(path).collect());
    }

    let body = ir.add_block(main.body(ir), &input_types);
    ir.set_cursor(Place::End(body));
    let (mut taken, mut results) = (0, Vec::new());
    for signature in signatures {
        let arguments = &body.args(ir)[taken..][..signature.inputs(ir).len()];
        taken += arguments.len();
        let call = call_of(signature, arguments, ir).results(signature.outputs(ir)).insert(ir);
        results.extend(call.results(ir));
        tf::edit::strip_attrs(signature, ir, |attr| attr.name.starts_with("tf_saved_model."));
        ir.set_visibility(signature, Visibility::Private);
    }
    add_output_nodes(main, &mut results, &outputs, ir)?;
    Return::new(results).insert(ir);
    Ok(())
}

/// Renames whatever is called `main`, and its uses.
fn free_name(module: Module, ir: &mut Ir) {
    let Some(old) = ir.lookup_symbol(*module, MAIN.into()) else { return };
    let mut names = (0..).map(|number| Name::from(format!("{MAIN}_{number}")));
    let name = names.find(|&name| ir.lookup_symbol(*module, name).is_none()).expect("some number is free");
    ir.set_attr(old, "sym_name", name);
    ir.rename_symbol_uses(*module, &|used| (used == MAIN).then_some(name));
}

/// The names that `tf.entry_function` gives under `key`, for all signatures in turn.
fn tensor_names(
    signatures: &[Function],
    key: &str,
    types: fn(Function, &Ir) -> &'static [Type],
    ir: &Ir,
) -> Result<Vec<String>, Diagnostic> {
    let mut named = Vec::new();
    for &signature in signatures {
        let entry: &[NamedAttr] = signature.read(ir, ENTRY).unwrap_or_default();
        let list = entry.iter().find(|attr| attr.name == key).and_then(|attr| attr.value.as_str());
        let names: Vec<&str> = list.unwrap_or_default().split(',').filter(|name| !name.is_empty()).collect();
        let (found, wanted) = (names.len(), types(signature, ir).len());
        ensure!(signature, ir, found == wanted, "has {wanted} {key}, but '{ENTRY}' names {found}");
        named.extend(names.into_iter().map(|name| (signature.sym_name(ir), name)));
    }
    let is_distinct = named.iter().map(|&(_, name)| name).collect::<Set<_>>().len() == named.len();
    Ok(named
        .into_iter()
        .map(|(owner, name)| if is_distinct { name.into() } else { format!("{owner}_{name}") })
        .collect())
}

/// Passes the values through one identity for each node, so that a GraphDef can call them `node:index`.
/// A constant fills the indices that no output has.
fn add_output_nodes(main: Function, values: &mut [Value], names: &[String], ir: &mut Ir) -> Verdict {
    let (mut nodes, mut outputs_of) = (Vec::new(), Map::<&str, Vec<(usize, usize)>>::new());
    for (position, name) in names.iter().enumerate() {
        let split = name.rsplit_once(':').and_then(|(node, index)| Some((node, index.parse::<u16>().ok()?)));
        ensure!(main, ir, split.is_some() || !name.contains(':'), "has an output named '{name}', not 'node:index'");
        let (node, index) = split.unwrap_or((name, 0));
        let outputs = outputs_of.entry(node).or_default();
        if outputs.is_empty() {
            nodes.push(node);
        }
        outputs.push((index.into(), position));
    }
    let filler = tf::Const::scalar(ir, Type::f32(), 1.0);
    for node in table_order(nodes) {
        let outputs = &outputs_of[node];
        let mut operands = vec![filler; outputs.iter().map(|&(index, _)| index + 1).max().unwrap_or_default()];
        for &(index, position) in outputs {
            ensure!(main, ir, operands[index] == filler, "has two outputs named '{node}:{index}'");
            operands[index] = values[position];
        }
        let kind = if operands.len() == 1 { tf::Identity::DEF } else { tf::IdentityN::DEF };
        let identity = NewOp::new(kind).at(Location::named(node, Location::unknown()));
        let identity = identity.results(ir.types_of(&operands)).operands(operands).insert(ir);
        outputs.iter().for_each(|&(index, position)| values[position] = identity.results(ir)[index]);
    }
    Ok(())
}
