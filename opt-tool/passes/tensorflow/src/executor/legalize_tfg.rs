//! Turns a `tfg` graph and its functions into functions of executor graphs.
//!
//! A node becomes an island around the `tf` op of its name, or around a call if it names a function. The nodes of
//! V1 control flow become the executor's own. All functions are sorted, and an op of any other dialect is refused.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_ir::def::OpDef;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf_executor::{self as executor, Fetch, Graph, Island, control_type};
use relit_tensorflow_dialects::{tf, tf_type, tfg};

pub static PASS: Pass = pass!("tfe-legalize-tfg", "Convert tfg graphs to executor graphs", run);

const NO_SHAPE_INFERENCE: &str = "_disable_call_shape_inference";

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    for op in module.body_block(ir).ops_of::<Op>(ir) {
        for block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect::<Vec<_>>() {
            block.ops_of::<Op>(ir).into_iter().try_for_each(|node| split_back_edge(node, ir))?;
            let is_acyclic = sort_depth_first(block, ir);
            ensure!(op, ir, is_acyclic, "has a cycle that does not pass through a NextIteration");
        }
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
    let is_legal = |op: &Op| {
        matches!(op.dialect_name(ir), "tf" | "tf_executor")
            || op.is::<Module>(ir)
            || op.is::<Func>(ir)
            || op.is::<Return>(ir)
    };
    match module.walk::<Op>(ir).into_iter().find(|op| !is_legal(op)) {
        Some(op) => Err(op.plain_error(ir, format_args!("failed to legalize operation '{}'", op.name(ir)))),
        None => Ok(()),
    }
}

/// The data and the control inputs of a node. Arguments are ready before anything runs, so none waits for them.
fn inputs(node: Op, ir: &Ir) -> (Vec<Value>, Vec<Value>) {
    let is_data = |value: &Value| !tfg::is_control(*value, ir) && !executor::is_control(*value, ir);
    let (data, mut controls): (Vec<Value>, Vec<Value>) = node.operands(ir).iter().copied().partition(is_data);
    controls.retain(|control| control.defining_op(ir).is_some());
    (data, controls)
}

/// Replaces a `NextIteration` with a source and a sink, which breaks the cycle of its loop.
fn split_back_edge(node: Op, ir: &mut Ir) -> Verdict {
    if node.name(ir) != "tfg.NextIteration" {
        return Ok(());
    }
    let (data, controls) = inputs(node, ir);
    ensure!(node, ir, data.len() == 1 && node.results(ir).len() == 2, "must have one input and one output");
    ensure!(node, ir, controls.is_empty(), "cannot be converted with control inputs");
    ir.cursor_before(node);
    let types = [data[0].ty(ir), executor::token_type(), control_type()];
    let source = executor::NextIterationSource::new().results(types).insert(ir);
    executor::NextIterationSink::new(source.token(ir), data[0], []).insert(ir);
    ir.replace(node, [source.output(ir), source.control(ir)]);
    Ok(())
}

/// Puts each op as soon as it can be after the last of its inputs. Returns false if there is a cycle.
fn sort_depth_first(block: Block, ir: &mut Ir) -> bool {
    let ops: Vec<Op> = block.ops(ir).filter(|op| !op.has(ir, Flags::TERMINATOR)).collect();
    let users = |op: Op| op.users(ir).filter_map(|user| block.find_ancestor(ir, user));
    let mut waits_for: Map<Op, usize> = ops.iter().map(|&op| (op, 0)).collect();
    for user in ops.iter().flat_map(|&op| users(op)) {
        waits_for.entry(user).and_modify(|count| *count += 1);
    }
    let mut ready: Vec<Op> = ops.iter().rev().copied().filter(|op| waits_for[op] == 0).collect();
    let mut order = Vec::new();
    while let Some(op) = ready.pop() {
        order.push(op);
        for user in users(op) {
            let Some(count) = waits_for.get_mut(&user) else { continue };
            *count -= 1;
            if *count == 0 {
                ready.push(user);
            }
        }
    }
    order.iter().rev().for_each(|&op| ir.move_op(op, Place::Start(block)));
    order.len() == ops.len()
}

/// A function with the signature of a `tfg.func`, without its control arguments and `tfg.` attributes.
fn declare_like(old: Function, ir: &mut Ir) -> Func {
    let without_own = |attrs: Attr| {
        Attr::dictionary(
            attrs.as_dictionary().unwrap_or_default().iter().copied().filter(|it| !it.name.starts_with("tfg.")),
        )
    };
    let inputs: Vec<Type> = old.inputs(ir).iter().copied().step_by(2).collect();
    let new = Func::new().attrs(old.attrs(ir)).function_type(Type::function(inputs, old.outputs(ir))).insert(ir);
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
    Return::new(graph.results(ir)).insert(ir);

    let body = graph.body_block(ir);
    ir.set_cursor(Place::End(body));
    for node in nodes.ops_of::<Op>(ir) {
        ir.set_cursor_location(node.location(ir));
        convert_node(module, node, Place::End(body), ir)?;
    }
    if !body.last_op(ir).is_some_and(|last| last.is::<Fetch>(ir)) {
        Fetch::new([]).at(function.location(ir)).insert(ir);
    }
    Ok(())
}

fn convert_node(module: Module, node: Op, end: Place, ir: &mut Ir) -> Verdict {
    if node.is::<executor::NextIterationSource>(ir) || node.is::<executor::NextIterationSink>(ir) {
        ir.move_op(node, end);
        return Ok(());
    }
    let (data, controls) = inputs(node, ir);
    if node.is::<tfg::Return>(ir) {
        Fetch::new([data, controls].concat()).insert(ir);
        return Ok(());
    }
    let is_plain = node.dialect_name(ir) == "tfg" && node.regions(ir).is_empty() && !node.is::<tfg::Intrinsic>(ir);
    ensure!(node, ir, is_plain, "has no counterpart in an executor graph");

    let kind = node.def(ir).mnemonic();
    let types = ir.types_of(tfg::split_controls(node.results(ir), ir).0);
    let replacements = match kind {
        "Enter" | "Exit" | "Merge" | "Switch" | "_SwitchN" | "LoopCond" | "ControlTrigger" => {
            let def = ir.registry().op(&format!("tf_executor.{kind}"));
            let new = NewOp::new(def).operands(data).operands(controls).results(&types).result(control_type());
            new.attrs(node.attrs(ir)).insert(ir).results(ir).to_vec()
        }
        _ => {
            let new = if ir.lookup_symbol(*module, kind.into()).is_some() {
                let skips_inference = node.read(ir, NO_SHAPE_INFERENCE) == Some(true);
                tf::LegacyCall::new(data).f(kind)._disable_call_shape_inference(skips_inference).untyped()
            } else {
                let def = ir.registry().op(&format!("tf.{kind}"));
                NewOp::new(def).operands(data).attrs(node_attrs(node, def, ir))
            };
            let op = new.results(&types).detached(ir);
            Island::around(ir, op, &controls).results(ir).to_vec()
        }
    };
    ensure!(node, ir, replacements.len() == node.results(ir).len(), "must have one control result, after its others");
    ir.replace_results(node, &replacements);
    Ok(())
}

/// A node's attributes as a `tf` op has them: its device in full under `device`, and the op's functions as symbols.
fn node_attrs(node: Op, def: &'static OpDef, ir: &Ir) -> Vec<NamedAttr> {
    let convert = |&NamedAttr { name, value }: &NamedAttr| match value.as_str() {
        Some(device) if name == tfg::DEVICE => {
            NamedAttr::new("device", tf::DeviceName::parse(device).map_or(device.to_owned(), with_defaults))
        }
        _ if def.attr(&name).is_some() => NamedAttr::new(name, value.replace_nested(&mut plain_function)),
        _ => NamedAttr::new(name, value),
    };
    node.attrs(ir).iter().map(convert).collect()
}

/// A device that names no kind or number is the first CPU.
fn with_defaults(device: tf::DeviceName) -> String {
    tf::DeviceName { kind: device.kind.or(Some("CPU".into())), id: device.id.or(Some(0)), ..device }.to_string()
}

/// The symbol of a function that is not instantiated with attributes.
fn plain_function(attr: Attr) -> Option<Attr> {
    let function = attr.read::<tf_type::FuncAttr>()?;
    (!function.name.is_empty() && function.attrs.as_dictionary()?.is_empty()).then(|| Attr::symbol(function.name))
}
