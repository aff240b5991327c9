//! The file formats beside MLIR's text. Each translation is one entry of [`TRANSLATIONS`].

use std::borrow::Cow;
use std::io::{self, Write};

use relit_graphdef::{GraphOptions, Message};
use relit_ir::{Diagnostic, Ir, Location, Op, Set, Verdict};
use relit_rewrite::pass::Pipeline;
use relit_saved_model::Form;
use relit_syntax::ParsedFile;
use relit_tensorflow_dialects::tf_executor::exportable_graphs;
use relit_tflite_format as tflite;
use relit_validate::Module;

use crate::cli::Settings;
use crate::flag::{Flag, switch, valued};
use crate::input::Input;
use crate::tensorflow_import::{graph_flags, read_graph, read_saved_model, saved_model_flags};

/// A file, in pieces to write one after another.
pub type Pieces = Vec<Cow<'static, [u8]>>;

/// Says in a diagnostic which part of the file it is about.
pub type Explain = Box<dyn Fn(&mut Diagnostic, &Ir)>;

/// A module that was read from another format.
pub struct Imported {
    pub root: Op,
    pub explain: Explain,
    /// Those that are part of reading it.
    pub passes: Pipeline,
}

impl Imported {
    pub fn new(root: Op, explain: impl Fn(&mut Diagnostic, &Ir) + 'static) -> Imported {
        Imported { root, explain: Box::new(explain), passes: Pipeline::new("builtin.module") }
    }
}

pub type Read = fn(&Settings, &mut Ir, &Input) -> Result<Imported, Diagnostic>;
pub type Encode = fn(&Settings, &mut Ir, &ParsedFile) -> Result<Pieces, Diagnostic>;
pub type Describe = fn(&[u8], &mut dyn Write) -> io::Result<()>;

pub struct Translation {
    /// The flag that asks for it.
    pub flag: &'static str,
    pub help: &'static str,
    /// Its further flags.
    pub options: fn() -> Vec<Flag>,
    pub action: Action,
}

/// What a translation does, and what asks for it without its flag.
pub enum Action {
    /// Takes the place of the parser, also for an input whose name has one of these `endings`, or that it `recognizes`.
    Import { endings: &'static [&'static str], recognizes: fn(&[u8]) -> bool, read: Read },
    /// Takes the place of the printer, also for an output with this `extension`.
    Export { extension: Option<&'static str>, encode: Encode },
    /// Turns a file into another without making a module of it, also when the tool is called as `program`.
    Describe { program: &'static str, describe: Describe },
}

pub static TRANSLATIONS: &[Translation] = &[
    crate::bytecode::BYTECODE,
    crate::bytecode::ARTIFACT,
    Translation {
        flag: "mlir-to-tflite-flatbuffer",
        help: "Write a TensorFlow Lite model, as for an output named *.tflite",
        options: || {
            vec![
                switch("emit-builtin-tflite-ops", "Allow tfl ops in the model").default_value("true"),
                switch("emit-select-tf-ops", "Write the tf dialect's ops as flex ops"),
                switch("emit-custom-ops", "Write other tf ops as custom ops"),
                switch("emit-stablehlo-ops", "Allow stablehlo and vhlo ops in the model").default_value("true"),
                switch("strip-debug-info", "Number the model's tensors rather than name them"),
                switch("disable-buffer-deduping", "Give equal constants a buffer each"),
                switch("use-buffer-offset", "Put constants after the FlatBuffer, as in a model above 2 GB"),
                switch("serialize-debug-metadata", "Keep the locations of ops in the model"),
                switch("check-kernels", "Refuse quantized types that LiteRT has no kernel for").default_value("true"),
            ]
        },
        action: Action::Export { extension: Some("tflite"), encode: export_tflite },
    },
    Translation {
        flag: "tflite-flatbuffer-to-mlir",
        help: "Read a TensorFlow Lite model, as for an input that is named or starts like one",
        options: tflite_import_options,
        action: Action::Import {
            endings: &[".tflite"],
            recognizes: tflite::is_model,
            read: |settings, ir, input| import_tflite(settings, ir, input, input.text),
        },
    },
    Translation {
        flag: "tflite-json-to-mlir",
        help: "Read a TensorFlow Lite model in JSON, as for an input that starts like that",
        options: tflite_import_options,
        action: Action::Import {
            endings: &[],
            recognizes: tflite::starts_like_json,
            read: |settings, ir, input| import_tflite(settings, ir, input, &tflite::from_json(input.name, input.text)?),
        },
    },
    Translation {
        flag: "tflite-json-to-flatbuffer",
        help: "Write a TensorFlow Lite model that is in JSON as a FlatBuffer",
        options: Vec::new,
        action: Action::Describe { program: "json_to_flatbuffer", describe: tflite::write_from_json },
    },
    Translation {
        flag: "savedmodel-signaturedefs-to-mlir",
        help: "Read a SavedModel's signatures and variables, as for an input that is a folder",
        options: saved_model_flags,
        action: Action::Import {
            endings: &relit_saved_model::MAIN_FILES,
            recognizes: |_| false,
            read: |settings, ir, input| read_saved_model(Form::Signatures, settings, ir, input),
        },
    },
    Translation {
        flag: "savedmodel-signaturedefs-to-mlir-lite",
        help: "Read a SavedModel's signatures as graphs, and leave its variables in the checkpoint",
        options: saved_model_flags,
        action: on_request(|settings, ir, input| read_saved_model(Form::UnliftedSignatures, settings, ir, input)),
    },
    Translation {
        flag: "savedmodel-objectgraph-to-mlir",
        help: "Read the functions and variables of a SavedModel's objects",
        options: saved_model_flags,
        action: on_request(|settings, ir, input| read_saved_model(Form::Objects, settings, ir, input)),
    },
    Translation {
        flag: "graphdef-to-mlir",
        help: "Read a GraphDef in either form, as for an input that is named or starts like one",
        options: graph_flags,
        action: Action::Import {
            endings: &[".pb", ".pbtxt"],
            recognizes: relit_graphdef::import::is_graph_def,
            read: read_graph,
        },
    },
    Translation {
        flag: "graphdef-to-splatted-mlir",
        help: "Read a GraphDef, and keep only the first element of each constant",
        options: graph_flags,
        action: on_request(read_graph),
    },
    Translation {
        flag: "tflite-flatbuffer-to-string",
        help: "Print every table of a TensorFlow Lite model",
        options: Vec::new,
        action: Action::Describe { program: "flatbuffer_to_string", describe: tflite::describe },
    },
    Translation {
        flag: "summary",
        help: "Print signatures, op counts, sizes and arithmetic; with --diff-with, of two models and their weights",
        options: Vec::new,
        action: Action::Export {
            extension: None,
            encode: |_, ir, file| Ok(vec![crate::summary::write(Module { ir, root: file.root }).into_bytes().into()]),
        },
    },
    Translation {
        flag: "mlir-to-graphdef",
        help: "Write a TensorFlow GraphDef as text, as for an output named *.pbtxt",
        options: graph_options,
        action: Action::Export { extension: Some("pbtxt"), encode: export_graph_text },
    },
    Translation {
        flag: "mlir-to-graph",
        help: "The same as --mlir-to-graphdef",
        options: graph_options,
        action: Action::Export { extension: None, encode: export_graph_text },
    },
    Translation {
        flag: "mlir-to-binary-graphdef",
        help: "Write a binary TensorFlow GraphDef, as for an output named *.pb",
        options: graph_options,
        action: Action::Export {
            extension: Some("pb"),
            encode: |settings, ir, file| Ok(vec![graph_def(settings, ir, file.root)?.to_bytes().into()]),
        },
    },
    crate::quoted_module::QUOTE,
    crate::quoted_module::UNQUOTE,
    crate::hlo_text::PLAIN,
    crate::hlo_text::for_tensorflow(0),
    crate::hlo_text::for_tensorflow(1),
    crate::hlo_text::for_tensorflow(2),
];

/// A way of reading that only its flag asks for.
const fn on_request(read: Read) -> Action {
    Action::Import { endings: &[], recognizes: |_| false, read }
}

fn tflite_import_options() -> Vec<Flag> {
    vec![
        valued("input-arrays", "TENSORS", "Take these tensors as the model's inputs"),
        valued("output-arrays", "TENSORS", "Take these tensors as the model's outputs"),
        switch("experimental-prune-unreachable-nodes-unconditionally", "Leave out operators that no output needs"),
        switch("use-external-constant", "Leave the data of constants in the model"),
        switch("disable-vhlo-to-stablehlo", "Read StableHLO operators as vhlo ops, not stablehlo ops"),
    ]
}

/// A flag for both reading and writing a GraphDef.
pub fn graph_as_function() -> Flag {
    switch("tf-graph-as-function", "The GraphDef's _Arg and _Retval nodes are the arguments and results of @main")
        .default_value("true")
}

fn graph_options() -> Vec<Flag> {
    vec![
        switch("tf-export-entry-func-to-flib", "Put @main in the GraphDef's library, like any other function"),
        switch("tf-export-original-func-name", "Name the GraphDef's functions by their tf._original_func_name"),
        graph_as_function(),
    ]
}

pub fn flags() -> impl Iterator<Item = Flag> {
    let (all, mut seen) = (TRANSLATIONS.iter(), Set::new());
    let flags = all.flat_map(|it| [switch(it.flag, it.help)].into_iter().chain((it.options)()));
    flags.filter(move |flag| seen.insert(flag.name))
}

/// Whether a translation of some kind has this further flag.
fn has_option(flag: &str, kind: fn(&Translation) -> bool) -> bool {
    TRANSLATIONS.iter().filter(|it| kind(it)).any(|it| (it.options)().iter().any(|option| option.name == flag))
}

impl Translation {
    fn imports(&self) -> bool {
        matches!(self.action, Action::Import { .. })
    }

    /// Those of its further flags that the command line has.
    fn given_options(&self, settings: &Settings) -> Vec<&'static str> {
        (self.options)().iter().map(|flag| flag.name).filter(|flag| settings.is_given(flag)).collect()
    }
}

/// Refuses the flags of a format that is not being written.
pub fn check_export_flags(settings: &Settings) -> Result<(), String> {
    let output = settings.output().extension();
    let names_model = |it: &Translation| matches!(it.action, Action::Export { extension: Some(own), .. } if output == Some(own.as_ref()));
    if settings.is_on("summary") && TRANSLATIONS.iter().any(names_model) {
        return Err(format!("--summary writes text, which does not belong in '{}'", settings.output().display()));
    }
    let used = exporting(settings).map(|(translation, _)| translation);
    let mut used_options = used.map(|it| it.given_options(settings)).unwrap_or_default();
    // These also say which ops a conversion may leave.
    if settings.is_given("to") || settings.is_given("quantize") {
        used_options.extend(["emit-select-tf-ops", "emit-custom-ops"]);
    }
    for translation in TRANSLATIONS.iter().filter(|it| matches!(it.action, Action::Export { .. })) {
        if let Some(used) = used.filter(|used| used.flag != translation.flag && settings.is_on(translation.flag)) {
            return Err(format!("--{} and --{} cannot both be given", used.flag, translation.flag));
        }
        let is_idle = |flag: &&&str| !used_options.contains(flag) && !has_option(flag, Translation::imports);
        if let Some(flag) = translation.given_options(settings).iter().find(is_idle) {
            return Err(format!("--{flag} has no effect without --{}", translation.flag));
        }
    }
    Ok(())
}

/// Refuses the flags for reading a format that `input` is not in. With `--diff-with` they may be for the other file.
pub fn check_import_flags(settings: &Settings, input: &Input) -> Verdict {
    let reader = importing(settings, input).map(|(translation, _)| translation);
    let used = reader.into_iter().chain(exporting(settings).map(|(translation, _)| translation));
    let used_options: Vec<&str> = used.flat_map(|it| it.given_options(settings)).collect();
    let mut given = TRANSLATIONS.iter().filter(|it| it.imports()).flat_map(|it| it.given_options(settings));
    let Some(flag) = given.find(|flag| !used_options.contains(flag) && settings.path("diff-with").is_none()) else {
        return Ok(());
    };
    let format = reader.map_or("MLIR text".to_owned(), |it| format!("a file that --{} reads", it.flag));
    Err(Diagnostic::error(Location::file(input.name), format!("--{flag} has no effect on {format}")))
}

/// The translation whose flag is given, or else one that `select` says is implied, and what `select` finds in it.
fn find<T>(settings: &Settings, select: impl Fn(&Action) -> Option<(T, bool)>) -> Option<(&'static Translation, T)> {
    let candidates = || TRANSLATIONS.iter().filter_map(|it| Some((it, select(&it.action)?)));
    let asked = candidates().find(|(it, _)| settings.is_on(it.flag));
    asked.or_else(|| candidates().find(|(_, (_, is_implied))| *is_implied)).map(|(it, (found, _))| (it, found))
}

pub fn importer(settings: &Settings, input: &Input) -> Option<Read> {
    importing(settings, input).map(|(_, read)| read)
}

fn importing(settings: &Settings, input: &Input) -> Option<(&'static Translation, Read)> {
    // By its name, a file that has lost its start is refused, and an empty one is not taken for an empty module.
    let file = input.name.rsplit('/').next().unwrap_or_default();
    let is_named = |ending: &&str| if ending.starts_with('.') { file.ends_with(ending) } else { file == *ending };
    find(settings, |action| match action {
        Action::Import { endings, recognizes, read } => {
            Some((*read, endings.iter().any(is_named) || recognizes(input.text)))
        }
        _ => None,
    })
}

pub fn exporter(settings: &Settings) -> Option<Encode> {
    exporting(settings).map(|(_, encode)| encode)
}

/// What writes a file of this name, unless that is MLIR's text.
pub fn exporter_for(path: &std::path::Path) -> Option<Encode> {
    TRANSLATIONS.iter().find_map(|translation| match translation.action {
        Action::Export { extension: Some(own), encode } if path.extension() == Some(own.as_ref()) => Some(encode),
        _ => None,
    })
}

/// Whether a flag names the format to write, which then takes the module as it is.
pub fn has_export_flag(settings: &Settings) -> bool {
    export_flag(settings).is_some_and(|flag| settings.is_on(flag))
}

/// The flag of the format that is being written, unless that is MLIR's text.
pub fn export_flag(settings: &Settings) -> Option<&'static str> {
    exporting(settings).map(|(translation, _)| translation.flag)
}

fn exporting(settings: &Settings) -> Option<(&'static Translation, Encode)> {
    // With `--diff-with` the output is a diff, whatever its name.
    let format = if settings.text("to") == Some("hlo") { Some("hlo".as_ref()) } else { settings.output().extension() };
    let wanted = format.filter(|_| settings.path("diff-with").is_none());
    find(settings, |action| match action {
        Action::Export { extension, encode } => {
            Some((*encode, extension.is_some_and(|it| wanted == Some(it.as_ref()))))
        }
        _ => None,
    })
}

pub fn describer(settings: &Settings, called_as: &std::path::Path) -> Option<Describe> {
    find(settings, |action| match action {
        Action::Describe { program, describe } => Some((*describe, called_as.ends_with(program))),
        _ => None,
    })
    .map(|(_, describe)| describe)
}

fn export_tflite(settings: &Settings, ir: &mut Ir, file: &ParsedFile) -> Result<Pieces, Diagnostic> {
    let options = tflite::ExportOptions {
        builtin_ops: settings.is_on("emit-builtin-tflite-ops"),
        stablehlo_ops: settings.is_on("emit-stablehlo-ops"),
        flex_ops: settings.is_on("emit-select-tf-ops"),
        custom_ops: settings.is_on("emit-custom-ops"),
        strip_names: settings.is_on("strip-debug-info"),
        share_buffers: !settings.is_on("disable-buffer-deduping"),
        buffer_offsets: settings.is_on("use-buffer-offset"),
        debug_metadata: settings.is_on("serialize-debug-metadata"),
        check_kernels: settings.is_on("check-kernels"),
    };
    tflite::export(ir, file.root, options)
}

fn import_tflite(settings: &Settings, ir: &mut Ir, input: &Input, bytes: &[u8]) -> Result<Imported, Diagnostic> {
    let names = |flag| settings.text(flag).unwrap_or_default().split_terminator(',').map(str::to_owned).collect();
    let options = tflite::ImportOptions {
        inputs: names("input-arrays"),
        outputs: names("output-arrays"),
        prune: settings.is_on("experimental-prune-unreachable-nodes-unconditionally"),
        external_constants: settings.is_on("use-external-constant"),
        vhlo_ops: settings.is_on("disable-vhlo-to-stablehlo"),
    };
    let (root, origins) = tflite::import(ir, input.name, bytes, &options)?;
    Ok(Imported::new(root, move |diagnostic, ir| origins.explain(diagnostic, ir)))
}

fn export_graph_text(settings: &Settings, ir: &mut Ir, file: &ParsedFile) -> Result<Pieces, Diagnostic> {
    Ok(vec![graph_def(settings, ir, file.root)?.to_string().into_bytes().into()])
}

fn graph_def(settings: &Settings, ir: &Ir, module: Op) -> Result<Message, Diagnostic> {
    exportable_graphs(module.cast(ir).ok_or_else(|| module.error(ir, "is not a module, which a GraphDef needs"))?, ir)?;
    let options = GraphOptions {
        closed_graph: !settings.is_on("tf-graph-as-function"),
        library_only: settings.is_on("tf-export-entry-func-to-flib"),
        original_names: settings.is_on("tf-export-original-func-name"),
    };
    relit_graphdef::graph_def(module, options, ir)
}
