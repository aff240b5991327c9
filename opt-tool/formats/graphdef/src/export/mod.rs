//! A module of executor graphs as a `GraphDef`: `@main` is the graph, and the other functions are its library.

pub mod attr;
mod body;
mod function;
mod names;
pub mod node;
mod outputs;
pub mod tensor;

use relit_ir::{Attr, Diagnostic, Function, Ir, Map, Name, Op, Set, Verdict};
use relit_protobuf::Message;

use self::node::refusal;
use crate::schema::{FUNC, GRADIENT, GRAPH, LIBRARY, NODE, SIGNATURE, VERSIONS};

/// The producer of a module that names none: the GraphDef version of TensorFlow 2.21.
const DEFAULT_PRODUCER: i64 = 2474;

const GRADIENT_ATTR: &str = "tf.gradient";

#[derive(Clone, Copy, Default)]
pub struct GraphOptions {
    /// Refuses a `@main` with arguments or results, whose nodes only a function may have.
    pub closed_graph: bool,
    /// `@main` is a function like the others, and need not exist. The graph has no nodes.
    pub library_only: bool,
    /// Functions are named by their `tf._original_func_name`.
    pub original_names: bool,
}

/// Exports `module`. Each function must be one graph whose islands each wrap one op.
pub fn graph_def(module: Op, options: GraphOptions, ir: &Ir) -> Result<Message, Diagnostic> {
    let as_function = |op: Op| op.cast(ir).ok_or_else(|| refusal(op, "a GraphDef holds only functions", ir));
    let functions: Vec<Function> = module.children(ir).map(as_function).collect::<Result<_, _>>()?;
    let mut graph = GRAPH.message().with("versions", versions(module, ir)?);
    let mut main = None;
    if !options.library_only {
        let found = functions.iter().find(|function| function.sym_name(ir) == "main");
        let missing = || Diagnostic::error(module.location(ir), "entry function `main` must be present");
        let main = *main.insert(*found.ok_or_else(missing)?);
        if options.closed_graph && !(main.inputs(ir).is_empty() && main.outputs(ir).is_empty()) {
            return Err(refusal(*main, "only a graph that is a function has arguments and results", ir));
        }
        graph = graph.with_all("node", function::main_nodes(main, ir)?);
    }
    let (mut library, mut gradients) = (LIBRARY.message(), Vec::new());
    let mut signatures = function::Signatures::default();
    for function in library_order(&functions, main, ir) {
        library = library.with("function", function::function_def(function, &mut signatures, ir)?);
        if let Some(gradient) = function.attr(ir, GRADIENT_ATTR) {
            let name = gradient.as_symbol().filter(|&name| ir.lookup_symbol(module, name).is_some());
            let name = name.ok_or_else(|| refusal(*function, "its tf.gradient names no function", ir))?;
            gradients.push(GRADIENT.message().with("function_name", function.sym_name(ir)).with("gradient_func", name));
        }
    }
    graph = graph.with("library", library.with_all("gradient", gradients));
    if options.original_names {
        restore_function_names(&mut graph, &functions, ir)?;
    }
    if i32::try_from(graph.encoded_len()).is_err() {
        return Err(Diagnostic::error(module.location(ir), "the GraphDef would be over protobuf's limit of 2 GB"));
    }
    Ok(graph)
}

/// Gives each function that has a `tf._original_func_name` that name back, wherever `graph` names it.
fn restore_function_names(graph: &mut Message, functions: &[Function], ir: &Ir) -> Verdict {
    let (mut originals, mut taken) = (Map::<&[u8], Name>::default(), Set::<Name>::default());
    for &function in functions {
        let name = function.read(ir, "tf._original_func_name").unwrap_or(function.sym_name(ir));
        if !taken.insert(name) {
            return Err(refusal(*function, &format!("another function is also to be named '{name}'"), ir));
        }
        originals.insert(function.sym_name(ir).as_bytes(), name);
    }
    let places = [
        (&SIGNATURE, "name"),
        (&FUNC, "name"),
        (&NODE, "op"),
        (&GRADIENT, "function_name"),
        (&GRADIENT, "gradient_func"),
    ];
    graph.replace_strings(&places, &|name| originals.get(name).copied());
    Ok(())
}

fn versions(module: Op, ir: &Ir) -> Result<Message, Diagnostic> {
    let Some(versions) = module.attr(ir, "tf.versions") else {
        return Ok(VERSIONS.message().with("producer", DEFAULT_PRODUCER));
    };
    let number = |attr: Attr| attr.as_i64().filter(|&number| i32::try_from(number).is_ok());
    let read = || {
        versions.as_dictionary()?.iter().try_fold(VERSIONS.message(), |message, entry| match entry.name.as_str() {
            name @ ("producer" | "min_consumer") => Some(message.with(name, number(entry.value)?)),
            name @ "bad_consumers" => {
                let numbers: Option<Vec<i64>> = entry.value.as_array()?.iter().copied().map(number).collect();
                Some(message.with_all(name, numbers?))
            }
            _ => None,
        })
    };
    let expected = "tf.versions may only have the 32-bit integers producer, min_consumer and bad_consumers";
    read().ok_or_else(|| Diagnostic::error(module.location(ir), expected))
}

/// Each function comes after those that its ops name, and before its gradient. `main` is left out unless another
/// function needs it.
fn library_order(functions: &[Function], main: Option<Function>, ir: &Ir) -> Vec<Function> {
    enum Step {
        Visit(Name),
        Emit(Function),
    }
    let visits = |function: Function| {
        let mut names = Vec::new();
        for op in function.body(ir).walk::<Op>(ir) {
            op.for_each_symbol_ref(ir, &mut |reference| names.extend(reference.as_symbol()));
        }
        names.into_iter().rev().map(Step::Visit)
    };
    let mut unvisited: Map<Name, Function> = functions.iter().map(|&it| (it.sym_name(ir), it)).collect();
    let others = functions.iter().rev().filter(|&&function| Some(*function) != main.map(|main| *main));
    let mut steps: Vec<Step> = others.map(|function| Step::Visit(function.sym_name(ir))).collect();
    steps.extend(main.into_iter().flat_map(visits));
    let mut order = Vec::new();
    while let Some(step) = steps.pop() {
        match step {
            Step::Emit(function) => order.push(function),
            Step::Visit(name) => {
                let Some(function) = unvisited.remove(&name) else { continue };
                steps.extend(function.attr(ir, GRADIENT_ATTR).and_then(Attr::as_symbol).map(Step::Visit));
                steps.push(Step::Emit(function));
                steps.extend(visits(function));
            }
        }
    }
    order
}
