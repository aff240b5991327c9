//! The flags for reading GraphDefs and SavedModels, which are those of TensorFlow's `tf-mlir-translate`.

use std::path::Path;

use clap::ArgAction;
use relit_core_dialects::func::Func;
use relit_graphdef::import::{self as graphdef, Entry, Feed, ImportOptions, Interface, binary_form, unreadable};
use relit_graphdef::schema::{DATA_TYPE, DEBUG_INFO, SIGNATURE};
use relit_ir::{DYNAMIC, Diagnostic, Ir, Location, Name, Op, Type};
use relit_saved_model::Form;
use relit_tensorflow_dialects::tf_type::{self, ShapeAttr};
use relit_tensorflow_passes::data::import_vocabularies;
use relit_tensorflow_passes::executor::{functionalize, prune_graph, to_functional};
use relit_tensorflow_passes::saved_model::sink_assets;

use crate::cli::Settings;
use crate::flag::{Flag, switch, valued};
use crate::input::Input;
use crate::translations::{self, Imported};

fn shared_flags() -> Vec<Flag> {
    vec![
        switch("tf-upgrade-legacy", "Turn V1 control flow into functions, and name each shared resource"),
        switch("tf-enable-shape-inference-on-import", "Infer the shape of each node's results"),
        switch("tf-enable-unconditionally-use-set-output-shapes-on-import", "Believe each node's _output_shapes"),
        valued("tf-custom-opdefs", "OPDEF", "Declare an op, as the text of an OpDef")
            .with(|arg| arg.action(ArgAction::Append)),
        valued("tf-debug-info", "FILE", "Take the nodes' places in their program from a GraphDebugInfo"),
    ]
}

pub fn graph_flags() -> Vec<Flag> {
    let own = [
        valued("tf-input-arrays", "TENSORS", "Make these tensors the arguments of @main, as in x,split:1"),
        valued("tf-input-data-types", "TYPES", "Their element types, as in DT_FLOAT,DT_RESOURCE(2,3:DT_INT32)"),
        valued("tf-input-shapes", "SHAPES", "Their shapes, as in 1,?,3:*"),
        valued("tf-output-arrays", "TENSORS", "Make these tensors the results of @main"),
        valued("tf-control-output-arrays", "NODES", "Make @main wait for these nodes"),
        switch("tf-guess-arrays", "Take the placeholders as arguments, and what no node reads as results"),
        switch("tf-prune-unused-nodes", "Leave out the nodes that no result needs"),
        switch("tf-convert-legacy-fed-inputs", "Read a LegacyFedInput without inputs as a placeholder"),
        switch("tf-set-original-tf-func-name-on-import", "Keep the library's names as tf._original_func_name"),
        translations::graph_as_function(),
        switch("tf-enable-soft-placement-on-import", "Set allow_soft_placement on a graph that is a function"),
        valued("tf-xla-compile-device-type", "TYPE", "Set _xla_compile_device_type on a graph that is a function"),
    ];
    own.into_iter().chain(shared_flags()).collect()
}

pub fn saved_model_flags() -> Vec<Flag> {
    let own = [
        valued("tf-savedmodel-tags", "TAGS", "Read the graph with these tags; by default the only one, or 'serve'"),
        valued("tf-savedmodel-exported-names", "NAMES", "Export only these signatures or objects"),
    ];
    own.into_iter().chain(shared_flags()).collect()
}

pub fn read_graph(settings: &Settings, ir: &mut Ir, input: &Input) -> Result<Imported, Diagnostic> {
    let entry = entry(settings).map_err(|why| Diagnostic::error(Location::file(input.name), why))?;
    let root = with_options(settings, input, |options| graphdef::import(ir, input.name, input.text, &entry, options))?;
    let mut imported = explained(settings, root, input);
    if settings.is_on("tf-upgrade-legacy") {
        imported.passes.add(&functionalize::PASS);
    }
    Ok(imported)
}

pub fn read_saved_model(form: Form, settings: &Settings, ir: &mut Ir, input: &Input) -> Result<Imported, Diagnostic> {
    let (tags, exported_names) =
        (names(settings, "tf-savedmodel-tags"), names(settings, "tf-savedmodel-exported-names"));
    let root = with_options(settings, input, |graph| {
        let options = relit_saved_model::Options {
            form,
            tags,
            exported_names,
            skips_keras_twin: takes_as_model(settings),
            graph,
        };
        relit_saved_model::import(ir, input.name, input.text, &input.companions(), &options)
    })?;
    let mut imported = explained(settings, root, input);
    // Plain functions cannot hold V1 control flow, so with the flag set to false the graphs stay.
    let makes_plain = form == Form::Signatures && !settings.is_given("tf-upgrade-legacy");
    if makes_plain || settings.is_on("tf-upgrade-legacy") {
        imported.passes.add(&functionalize::PASS);
        if form == Form::Signatures {
            imported.passes.on_each::<Func>().add(&prune_graph::PASS).add(&to_functional::PASS);
        }
    }
    // Neither the evaluator nor a converted model reads files, so vocabularies are read now.
    if makes_plain && needs_results(settings) {
        let folder = Path::new(&*input.name).parent().unwrap_or(Path::new("")).join(".");
        let options = import_vocabularies::Options { tf_saved_model_dir: folder.to_string_lossy().into_owned() };
        imported.passes.add(&sink_assets::PASS).on_each::<Func>().add_with(&import_vocabularies::PASS, options);
    }
    Ok(imported)
}

fn needs_results(settings: &Settings) -> bool {
    settings.evaluation.mode.is_some() || settings.evaluation.verifies || takes_as_model(settings)
}

/// Whether the input is converted or summarized.
fn takes_as_model(settings: &Settings) -> bool {
    ["to", "quantize", "summary"].iter().any(|flag| settings.is_given(flag))
        || translations::export_flag(settings) == Some("mlir-to-tflite-flatbuffer")
}

fn explained(settings: &Settings, root: Op, input: &Input) -> Imported {
    let file = input.name;
    let mut imported = Imported::new(root, move |diagnostic, ir| graphdef::explain(diagnostic, file, ir));
    // Arithmetic is counted from shapes.
    if settings.is_on("summary") {
        imported.passes.add(&relit_tensorflow_passes::shape_inference::PASS);
    }
    imported
}

/// Calls `read` with the options, which borrow the messages that flags give.
fn with_options(
    settings: &Settings,
    input: &Input,
    read: impl FnOnce(ImportOptions) -> Result<Op, Diagnostic>,
) -> Result<Op, Diagnostic> {
    let invalid_op = |why: String| Diagnostic::error(Location::file(input.name), format!("--tf-custom-opdefs: {why}"));
    let encode =
        |text: String| SIGNATURE.parse(text.as_bytes()).map(|def| def.to_bytes()).map_err(|it| invalid_op(it.why));
    let op_defs: Vec<Vec<u8>> = settings.all("tf-custom-opdefs").into_iter().map(encode).collect::<Result<_, _>>()?;
    let custom_ops: Vec<_> =
        op_defs.iter().map(|def| SIGNATURE.read(def).map_err(invalid_op)).collect::<Result<_, _>>()?;

    let debug_file = settings.text("tf-debug-info").and_then(|name| Some((Name::new(name), input.companion(name)?)));
    let debug_bytes = debug_file.map(|(name, bytes)| binary_form(&DEBUG_INFO, name, bytes)).transpose()?;
    let debug_info = debug_file.zip(debug_bytes.as_ref());
    let debug_info = debug_info
        .map(|((name, _), bytes)| DEBUG_INFO.read(bytes).map_err(|why| unreadable(Location::file(name), &why)));
    read(ImportOptions {
        infers_shapes: settings.is_on("tf-enable-shape-inference-on-import"),
        trusts_output_shapes: settings.is_on("tf-enable-unconditionally-use-set-output-shapes-on-import"),
        keeps_original_names: settings.is_on("tf-set-original-tf-func-name-on-import"),
        names_resources: settings.is_on("tf-upgrade-legacy"),
        converts_legacy_inputs: settings.is_on("tf-convert-legacy-fed-inputs"),
        splats_constants: settings.is_on("graphdef-to-splatted-mlir"),
        custom_ops: &custom_ops,
        debug_info: debug_info.transpose()?,
        on_copied: Some(&|bytes| input.release(bytes)),
    })
}

fn names(settings: &Settings, flag: &str) -> Vec<Name> {
    settings.text(flag).unwrap_or_default().split(',').filter(|name| !name.is_empty()).map(Name::new).collect()
}

fn entry(settings: &Settings) -> Result<Entry, String> {
    let (feeds, fetches) = (feeds(settings)?, names(settings, "tf-output-arrays"));
    let (targets, prunes) = (names(settings, "tf-control-output-arrays"), settings.is_on("tf-prune-unused-nodes"));
    let has_arrays = !feeds.is_empty() || !fetches.is_empty();
    if settings.is_given("tf-graph-as-function") && settings.is_on("tf-graph-as-function") {
        if has_arrays || prunes {
            return Err("a graph that is a function has its own arguments and results, and is not pruned".into());
        }
        let compile_device_type = settings.text("tf-xla-compile-device-type").map(Name::new);
        let soft_placement = settings.is_on("tf-enable-soft-placement-on-import");
        return Ok(Entry::Function { targets, soft_placement, compile_device_type });
    }
    // A graph without arguments and results is of no use to run or to convert.
    let guesses =
        if settings.is_given("tf-guess-arrays") { settings.is_on("tf-guess-arrays") } else { needs_results(settings) };
    let is_cut = has_arrays || !targets.is_empty();
    let interface = Interface { feeds, fetches, targets, prunes, is_declared: false };
    Ok(match (guesses, is_cut) {
        (true, _) => Entry::Guessed(interface),
        (false, true) => Entry::Cut(interface),
        (false, false) => Entry::Whole,
    })
}

fn feeds(settings: &Settings) -> Result<Vec<Feed>, String> {
    let mut feeds: Vec<Feed> = names(settings, "tf-input-arrays").into_iter().map(Feed::named).collect();
    let mut depth = 0;
    let ends_type = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    let types = settings.text("tf-input-data-types").filter(|text| !text.is_empty());
    let types: Vec<&str> = types.map_or(Vec::new(), |text| text.split(ends_type).collect());
    let shapes = settings.text("tf-input-shapes").filter(|text| !text.is_empty() || feeds.len() == 1);
    let shapes: Vec<&str> = shapes.map_or(Vec::new(), |text| text.split(':').collect());
    for (flag, count) in [("tf-input-data-types", types.len()), ("tf-input-shapes", shapes.len())] {
        if count > 0 && count != feeds.len() {
            return Err(format!("--{flag} has {count} entries, but --tf-input-arrays has {}", feeds.len()));
        }
    }
    for (feed, text) in feeds.iter_mut().zip(types).filter(|(_, text)| !["", "DT_INVALID"].contains(text)) {
        feed.element = Some(element_type(text).ok_or_else(|| format!("'{text}' is not a data type"))?);
    }
    for (feed, text) in feeds.iter_mut().zip(shapes) {
        feed.shape = Some(shape(text).ok_or_else(|| format!("'{text}' is not a shape"))?);
    }
    Ok(feeds)
}

/// `1,?,3`, nothing for a scalar, or `*` for any rank.
fn shape(text: &str) -> Option<ShapeAttr> {
    let size = |size: &str| match size.trim() {
        "?" | "-1" => Some(DYNAMIC),
        digits => digits.parse().ok().filter(|&size| size >= 0),
    };
    if text == "*" {
        Some(ShapeAttr(None))
    } else {
        Some(ShapeAttr(Some(text.split_terminator(',').map(size).collect::<Option<_>>()?)))
    }
}

/// `DT_FLOAT`, or a handle with what it holds: `DT_RESOURCE(2,3:DT_FLOAT)`.
fn element_type(text: &str) -> Option<Type> {
    let plain = |name: &str| graphdef::element_type((DATA_TYPE.number)(name)?).ok();
    let Some((handle, held)) = text.strip_suffix(')').and_then(|text| text.split_once('(')) else { return plain(text) };
    let (dims, element) = held.split_once(':').unwrap_or(("", held));
    let handle = plain(handle).filter(|&handle| tf_type::is_resource(handle) || tf_type::is_variant(handle))?;
    Some(tf_type::with_subtypes(handle, &[shape(dims)?.tensor(plain(element)?)]))
}
