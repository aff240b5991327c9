//! A function's arguments and results: `_Arg` and `_Retval` nodes in the graph, and a signature in the library.

use std::collections::BTreeMap;

use relit_ir::interfaces::AttrSite;
use relit_ir::{Attr, Diagnostic, Function, Ir, Map, Name, NamedAttr, Op, Type};
use relit_protobuf::Message;
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf_type::{self, ShapeAttr};

use super::GRADIENT_ATTR;
use super::attr::attr_values;
use super::body::body;
use super::names::{Names, node_name, parameter_name};
use super::node::{Node, output_shapes, refusal};
use super::outputs::output_names;
use super::tensor::{shape_proto, type_number};
use crate::schema::{ARG, ARG_ATTRS, FUNCTION, HELD_TYPE, SIGNATURE};

const DEVICE: &str = "tf.device";
const ENTRY_FUNCTION: &str = "tf.entry_function";
const IS_STATEFUL: &str = "tf.signature.is_stateful";

/// The names of a function's arguments and results.
struct Parameters {
    args: Vec<String>,
    results: Vec<String>,
    taken: Names,
}

/// The result names of the library's functions, which a `tf.LegacyCall` has as its outputs.
#[derive(Default)]
pub struct Signatures(Map<Op, Vec<String>>);

impl Signatures {
    fn results(&mut self, function: Function, ir: &Ir) -> Option<&[String]> {
        if !self.0.contains_key(&*function) {
            self.0.insert(*function, Parameters::of(function, parameter_name, ir).ok()?.results);
        }
        self.0.get(&*function).map(Vec::as_slice)
    }
}

impl Parameters {
    /// They are the nodes that `tf.entry_function` lists, and otherwise are named after the function.
    fn of(function: Function, legalize: fn(&str) -> String, ir: &Ir) -> Result<Parameters, Diagnostic> {
        let mut taken = Names::default();
        let mut name_all = |key: &str, count: usize| {
            let listed = function.attr(ir, ENTRY_FUNCTION).and_then(|entry| entry.get(key)?.as_str());
            let mut wanted: Vec<&str> = listed.unwrap_or_default().split(',').filter(|it| !it.is_empty()).collect();
            if wanted.is_empty() {
                wanted = vec![function.sym_name(ir).as_str(); count];
            } else if wanted.len() != count {
                let why = format!("it has {count} {key}, but its tf.entry_function names {}", wanted.len());
                return Err(refusal(*function, &why, ir));
            }
            Ok(wanted.into_iter().map(|tensor| taken.unique(&legalize(without_port(tensor)), "")).collect())
        };
        let args = name_all("inputs", function.inputs(ir).len())?;
        let results = name_all("outputs", function.outputs(ir).len())?;
        Ok(Parameters { args, results, taken })
    }
}

/// The node of a tensor such as `split:1`.
fn without_port(tensor: &str) -> &str {
    let parts = tensor.rsplit_once(':').filter(|(node, port)| !node.is_empty() && port.parse::<u32>().is_ok());
    parts.map_or(tensor, |(node, _)| node)
}

fn device(function: Function, site: AttrSite, ir: &Ir) -> Result<Name, String> {
    let device = NamedAttr::find(function.attrs_at(ir, site), DEVICE).map_or(Some(Name::new("")), Attr::as_name);
    device.ok_or_else(|| format!("{DEVICE} is not a string"))
}

/// What is known about an argument of type `ty`, apart from its element type and device.
fn arg_attrs(function: Function, index: usize, ty: Type, ir: &Ir) -> Vec<NamedAttr> {
    let mut attrs = vec![output_shapes(&[ty])];
    if let held @ [_, ..] = &held_types(ty)[..] {
        attrs.push(NamedAttr::new("_handle_dtypes", Attr::array(held.iter().copied())));
        attrs.push(NamedAttr::new("_handle_shapes", Attr::array(held.iter().map(|it| ShapeAttr::new(it.shape())))));
    }
    // `tf.aliasing_output` is a note from one compiler stage to the next, which TensorFlow leaves out too.
    let is_own = |attr: &&NamedAttr| {
        let is_derived = |name| NamedAttr::find(&attrs, name).is_some();
        !matches!(attr.name.as_str(), DEVICE | "tf.aliasing_output")
            && !attr.name.as_str().strip_prefix("tf.").is_some_and(is_derived)
    };
    let own: Vec<_> = function.attrs_at(ir, AttrSite::Argument(index)).iter().filter(is_own).copied().collect();
    [own, attrs].concat()
}

fn held_types(ty: Type) -> Vec<Type> {
    if tf_type::is_resource(ty) { tf_type::subtypes(ty) } else { Vec::new() }
}

fn site_refusal(function: Function, what: &str, index: usize, why: &str, ir: &Ir) -> Diagnostic {
    refusal(*function, &format!("{what} #{index}: {why}"), ir)
}

/// The nodes of the graph itself: the arguments, the ops, and then the results.
pub fn main_nodes(main: Function, ir: &Ir) -> Result<Vec<Message>, Diagnostic> {
    let Parameters { args, results, taken } = Parameters::of(main, node_name, ir)?;
    let mut by_number = |_: Op, node: &Node, count: usize| {
        let output = |index| if index == 0 { node.name.clone() } else { format!("{}:{index}", node.name) };
        Some((0..count).map(output).collect())
    };
    let body = body(main, &args, taken, &mut by_number, ir)?;
    let boundary = |op: &str, name, inputs, site, index: usize, ty: Type, mut attrs: Vec<NamedAttr>| {
        attrs.extend([NamedAttr::new("T", ty), NamedAttr::new("index", Attr::i64(index as i64))]);
        let (device, attrs) = (device(main, site, ir)?, attr_values(attrs)?);
        Ok::<_, String>(Node { name, op: op.to_owned(), inputs, device, attrs, origins: None }.into_message())
    };
    let mut nodes = Vec::new();
    for (index, (name, &ty)) in args.into_iter().zip(main.inputs(ir)).enumerate() {
        let (site, attrs) = (AttrSite::Argument(index), arg_attrs(main, index, ty, ir));
        let node = boundary("_Arg", name, Vec::new(), site, index, ty, attrs);
        nodes.push(node.map_err(|why| site_refusal(main, "argument", index, &why, ir))?);
    }
    nodes.extend(body.nodes);
    for (index, ((name, input), &ty)) in results.into_iter().zip(body.results).zip(main.outputs(ir)).enumerate() {
        let site = AttrSite::Result(index);
        let attrs = main.attrs_at(ir, site).iter().filter(|attr| attr.name != DEVICE).copied().collect();
        let node = boundary("_Retval", name, vec![input], site, index, ty, attrs);
        nodes.push(node.map_err(|why| site_refusal(main, "result", index, &why, ir))?);
    }
    Ok(nodes)
}

/// A function of the library.
pub fn function_def(function: Function, signatures: &mut Signatures, ir: &Ir) -> Result<Message, Diagnostic> {
    let Parameters { args, results, taken } = Parameters::of(function, parameter_name, ir)?;
    let mut by_name = |op: Op, node: &Node, count: usize| {
        let outputs = match op.cast::<tf::LegacyCall>(ir) {
            Some(call) => {
                let callee = ir.find_symbol(op, call.f(ir))?;
                let results = signatures.results(callee, ir).filter(|results| results.len() == count)?;
                results.iter().map(|result| format!("{result}:0")).collect()
            }
            None => output_names(op, &node.op, count, ir)?,
        };
        Some(outputs.iter().map(|output| format!("{}:{output}", node.name)).collect())
    };
    let body = body(function, &args, taken, &mut by_name, ir)?;

    let (mut inputs, mut input_attrs, mut resource_ids) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (name, &ty)) in args.into_iter().zip(function.inputs(ir)).enumerate() {
        let refusal = |why: String| site_refusal(function, "argument", index, &why, ir);
        inputs.push(parameter(function, AttrSite::Argument(index), name, ty, ir).map_err(refusal)?);
        let attrs = attr_values(arg_attrs(function, index, ty, ir)).map_err(refusal)?;
        input_attrs.push((index, ARG_ATTRS.message().with_entries("attr", attrs)));
        if let Some(id) = function.arg_attr(ir, index, "tf._resource_arg_unique_id") {
            let id = id.as_i64().filter(|&id| u32::try_from(id).is_ok());
            resource_ids.push((index, id.ok_or_else(|| refusal("its unique id is not a 32-bit count".to_owned()))?));
        }
    }
    let mut outputs = Vec::new();
    for (index, (name, &ty)) in results.iter().zip(function.outputs(ir)).enumerate() {
        let refusal = |why: String| site_refusal(function, "result", index, &why, ir);
        let site = AttrSite::Result(index);
        outputs.push(parameter(function, site, name.clone(), ty, ir).map_err(refusal)?);
        if let Some(attr) =
            function.attrs_at(ir, site).iter().find(|it| it.name.starts_with("tf.") && it.name != DEVICE)
        {
            return Err(refusal(format!("a FunctionDef has no place for '{}'", attr.name)));
        }
    }

    let is_kept = |attr: &NamedAttr| !matches!(attr.name.as_str(), ENTRY_FUNCTION | GRADIENT_ATTR | IS_STATEFUL);
    let attrs = attr_values(function.discardable_attrs(ir).filter(is_kept));
    let signature = SIGNATURE.message().with("name", function.sym_name(ir)).with_all("input_arg", inputs);
    let signature = signature.with_all("output_arg", outputs).with("is_stateful", function.has_attr(ir, IS_STATEFUL));
    Ok(FUNCTION
        .message()
        .with("signature", signature.with_all("control_output", body.targets.iter().cloned()))
        .with_all("node_def", body.nodes)
        .with_entries("ret", results.into_iter().zip(body.results).collect::<BTreeMap<_, _>>())
        .with_entries("attr", attrs.map_err(|why| refusal(*function, &why, ir))?)
        .with_entries("control_ret", body.targets.into_iter().map(|name| (name.clone(), name)))
        .with_entries("arg_attr", input_attrs)
        .with_entries("resource_arg_unique_id", resource_ids))
}

/// An argument or result in a signature.
fn parameter(function: Function, site: AttrSite, name: String, ty: Type, ir: &Ir) -> Result<Message, String> {
    if !device(function, site, ir)?.is_empty() {
        return Err(format!("a FunctionDef has no place for '{DEVICE}'"));
    }
    let held =
        |ty: Type| Ok(HELD_TYPE.message().with("dtype", type_number(ty)?).with("shape", shape_proto(ty.shape())));
    let handle_data: Vec<Message> = held_types(ty).into_iter().map(held).collect::<Result<_, String>>()?;
    Ok(ARG.message().with("name", name).with("type", type_number(ty)?).with_all("handle_data", handle_data))
}
