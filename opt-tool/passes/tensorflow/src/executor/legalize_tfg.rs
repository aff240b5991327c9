//! Turns a `tfg` graph and its functions into functions of executor graphs.
//!
//! A node becomes an island around the `tf` op of its name, or around a call if it names a function. The nodes of
//! V1 control flow become the executor's own.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_rewrite::prelude::*;
use relit_rewrite::regions::sort_topologically;
use relit_tensorflow_dialects::tf_executor::{self as executor, Fetch, Graph, Island, control_type};
use relit_tensorflow_dialects::{tf, tf_type, tfg};

use crate::device_name::DeviceName;

pub static PASS: Pass = pass!("tfe-legalize-tfg", "Convert tfg graphs to executor graphs", run);

const NO_SHAPE_INFERENCE: &str = "_disable_call_shape_inference";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in module.body_block(ir).ops_of::<Op>(ir) {
        ir.cursor_before(op);
        let function = if let Some(graph) = op.cast::<tfg::Graph>(ir) {
            let version = graph.version(ir);
            let entries = [
                NamedAttr::new("producer", Attr::i32(version.producer)),
                NamedAttr::new("min_consumer", Attr::i32(version.min_consumer)),
                NamedAttr::new("bad_consumers", Attr::i32_list(&version.bad_consumers)),
            ];
            ir.set_attr(module, "tf.versions", Attr::dictionary(entries));
            Func::declare("main", Type::function([], [])).insert(ir)
        } else if let Some(function) = op.cast::<tfg::Func>(ir) {
            ensure!(op, ir, !function.generic(ir), "is generic, and must be instantiated first");
            declare_like(Function::wrap(op), ir)
        } else {
            continue;
        };
        convert_body(module, op.region(ir, 0), function.function(), ir)?;
        ir.erase(op);
    }
    Ok(())
}

/// A function with the signature of a `tfg.func`, without its control arguments and `tfg.` attributes.
fn declare_like(old: Function, ir: &mut Ir) -> Func {
    let without_own = |attrs: Attr| {
        Attr::dictionary(
            attrs.as_dictionary().unwrap_or_default().iter().copied().filter(|it| !it.name.starts_with("tfg.")),
        )
    };
    let inputs: Vec<Type> = old.inputs(ir).iter().copied().step_by(2).collect();
    let new =
        Func::build().attrs(old.attrs(ir)).attr(Function::TYPE, Type::function(inputs, old.outputs(ir))).insert(ir);
    let arguments = old.arg_dictionaries(ir).into_iter().step_by(2).map(without_own).collect();
    new.function().set_dictionaries(ir, Function::ARG_ATTRS, arguments);
    let results = old.result_dictionaries(ir).into_iter().map(without_own).collect();
    new.function().set_dictionaries(ir, Function::RESULT_ATTRS, results);
    new
}

fn convert_body(module: Module, old: Region, function: Function, ir: &mut Ir) -> Verdict {
    let Some(nodes) = old.entry(ir) else { return Ok(()) };
    let entry = ir.add_block(function.body(ir), function.inputs(ir));
    for index in 0..entry.args(ir).len() {
        ir.replace_all_uses(nodes.arg(ir, 2 * index), entry.arg(ir, index));
    }
    ir.set_cursor(Place::End(entry));
    let graph = Graph::create(ir, function.outputs(ir));
    Return::build().operands(graph.results(ir)).insert(ir);

    let body = graph.body_block(ir);
    ir.set_cursor(Place::End(body));
    for node in nodes.ops_of::<Op>(ir) {
        ir.set_cursor_location(node.location(ir));
        convert_node(module, node, ir)?;
    }
    if !body.last_op(ir).is_some_and(|last| last.is::<Fetch>(ir)) {
        Fetch::build().at(function.location(ir)).insert(ir);
    }
    let is_acyclic = sort_topologically(ir, body);
    ensure!(function, ir, is_acyclic, "has a cycle that does not pass through a NextIteration");
    // Each back edge goes as early as it can.
    for sink in body.ops_of::<executor::NextIterationSink>(ir) {
        let producers = sink.operands(ir).iter().filter_map(|operand| operand.defining_op(ir));
        if let Some(last) = producers.reduce(|a, b| if a.is_before(ir, b) { b } else { a }) {
            ir.move_op(sink, Place::After(last));
        }
    }
    Ok(())
}

fn convert_node(module: Module, node: Op, ir: &mut Ir) -> Verdict {
    let is_control = |value: &Value| tfg::is_control(*value, ir) || executor::is_control(*value, ir);
    let (controls, data): (Vec<Value>, Vec<Value>) = node.operands(ir).iter().copied().partition(is_control);
    // Arguments are ready before anything runs, so waiting for one means nothing.
    let controls: Vec<Value> = controls.into_iter().filter(|control| control.defining_op(ir).is_some()).collect();
    if node.is::<tfg::Return>(ir) {
        Fetch::build().operands(data).operands(controls).insert(ir);
        return Ok(());
    }
    let is_plain = node.dialect_name(ir) == "tfg" && node.regions(ir).is_empty() && !node.is::<tfg::Intrinsic>(ir);
    ensure!(node, ir, is_plain, "has no counterpart in an executor graph");

    let (kind, attrs) = (node.def(ir).mnemonic(), node_attrs(node, ir));
    let types = ir.types_of(tfg::split_controls(node.results(ir), ir).0);
    let replacements = match (kind, &data[..]) {
        ("NextIteration", &[input]) => {
            let ty = input.ty(ir);
            let source =
                executor::NextIterationSource::build().results([ty, executor::token_type(), control_type()]).insert(ir);
            executor::NextIterationSink::build().operand(source.token(ir)).operands(data).operands(controls).insert(ir);
            vec![source.output(ir), source.control(ir)]
        }
        ("Enter" | "Exit" | "Merge" | "Switch" | "_SwitchN" | "LoopCond" | "ControlTrigger", _) => {
            let def = ir.registry().op(&format!("tf_executor.{kind}"));
            let new =
                NewOp::new(def).operands(data).operands(controls).results(&types).result(control_type()).attrs(attrs);
            new.insert(ir).results(ir).to_vec()
        }
        _ => {
            let new = if ir.lookup_symbol(*module, kind.into()).is_some() {
                let skips_inference = node.read(ir, NO_SHAPE_INFERENCE) == Some(true);
                NewOp::new(tf::LegacyCall::DEF).attr("f", Attr::symbol(kind)).attr(NO_SHAPE_INFERENCE, skips_inference)
            } else {
                NewOp::new(ir.registry().op(&format!("tf.{kind}"))).attrs(attrs)
            };
            let op = new.operands(data).results(&types).detached(ir);
            Island::around(ir, op, &controls).results(ir).to_vec()
        }
    };
    ensure!(node, ir, replacements.len() == node.results(ir).len(), "must have one control result, after its others");
    ir.replace_results(node, &replacements);
    Ok(())
}

/// A node's attributes as a `tf` op has them: its device in full under `device`, and functions as symbols.
fn node_attrs(node: Op, ir: &Ir) -> Vec<NamedAttr> {
    let convert = |&NamedAttr { name, value }: &NamedAttr| match value.as_str() {
        Some(device) if name == tfg::DEVICE => {
            NamedAttr::new("device", DeviceName::parse(device).map_or(device.to_owned(), |parsed| parsed.to_string()))
        }
        _ => NamedAttr::new(name, value.replace_nested(&mut plain_function)),
    };
    node.attrs(ir).iter().map(convert).collect()
}

/// The symbol of a function that is not instantiated with attributes.
fn plain_function(attr: Attr) -> Option<Attr> {
    let function = attr.read::<tf_type::FuncAttr>()?;
    (!function.name.is_empty() && function.attrs.as_dictionary()?.is_empty()).then(|| Attr::symbol(function.name))
}
