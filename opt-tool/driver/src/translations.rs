//! The file formats beside MLIR's text. Each translation is one entry of [`TRANSLATIONS`].

use std::borrow::Cow;
use std::io::{self, Write};

use clap::Arg;
use relit_graphdef::{GraphOptions, Message};
use relit_ir::{Diagnostic, Ir, Location, Name, Op, Set, Verdict};
use relit_syntax::ParsedFile;
use relit_tensorflow_dialects::tf_executor::exportable_graphs;
use relit_tflite_format::{self as tflite, Origins};

use crate::cli::{Settings, switch, valued};

/// A file, in pieces to write one after another.
pub type Pieces = Vec<Cow<'static, [u8]>>;

pub type Read = fn(&Settings, &mut Ir, Name, &[u8]) -> Result<(Op, Origins), Diagnostic>;
pub type Encode = fn(&Settings, &mut Ir, &ParsedFile) -> Result<Pieces, Diagnostic>;
pub type Describe = fn(&[u8], &mut dyn Write) -> io::Result<()>;

pub struct Translation {
    /// The flag that asks for it.
    pub flag: &'static str,
    pub help: &'static str,
    /// Its further flags.
    pub options: fn() -> Vec<Arg>,
    pub action: Action,
}

/// What a translation does, and what asks for it without its flag.
pub enum Action {
    /// Takes the place of the parser, also for an input that has this `extension` or that it `recognizes`.
    Import { extension: &'static str, recognizes: fn(&[u8]) -> bool, read: Read },
    /// Takes the place of the printer, also for an output with this `extension`.
    Export { extension: Option<&'static str>, encode: Encode },
    /// Turns a file into text without making a module of it, also when the tool is called as `program`.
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
        options: || {
            vec![
                valued("input-arrays", "TENSORS", "Take these tensors as the model's inputs"),
                valued("output-arrays", "TENSORS", "Take these tensors as the model's outputs"),
                switch(
                    "experimental-prune-unreachable-nodes-unconditionally",
                    "Leave out operators that no output needs",
                ),
                switch("use-external-constant", "Leave the data of constants in the model"),
                switch("disable-vhlo-to-stablehlo", "Read StableHLO operators as vhlo ops, not stablehlo ops"),
            ]
        },
        action: Action::Import { extension: "tflite", recognizes: tflite::is_model, read: import_tflite },
    },
    Translation {
        flag: "tflite-flatbuffer-to-string",
        help: "Print every table of a TensorFlow Lite model",
        options: Vec::new,
        action: Action::Describe { program: "flatbuffer_to_string", describe: tflite::describe },
    },
    Translation {
        flag: "mlir-to-graphdef",
        help: "Write a TensorFlow GraphDef as text, as for an output named *.pbtxt",
        options: graph_options,
        action: Action::Export {
            extension: Some("pbtxt"),
            encode: |settings, ir, file| Ok(vec![graph_def(settings, ir, file.root)?.to_string().into_bytes().into()]),
        },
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
];

fn graph_options() -> Vec<Arg> {
    vec![
        switch("tf-export-entry-func-to-flib", "Put @main in the GraphDef's library, like any other function"),
        switch("tf-export-original-func-name", "Name the GraphDef's functions by their tf._original_func_name"),
        switch("tf-graph-as-function", "Allow @main arguments and results, which become nodes").default_value("true"),
    ]
}

pub fn flags() -> impl Iterator<Item = Arg> {
    let (all, mut seen) = (TRANSLATIONS.iter(), Set::new());
    let flags = all.flat_map(|it| [switch(it.flag, it.help)].into_iter().chain((it.options)()));
    flags.filter(move |flag| seen.insert(flag.get_id().clone()))
}

impl Translation {
    /// Those of its further flags that the command line has.
    fn given_options(&self, settings: &Settings) -> Vec<String> {
        (self.options)().iter().map(|flag| flag.get_id().to_string()).filter(|flag| settings.is_given(flag)).collect()
    }
}

/// Refuses the flags of a format that is not being written.
pub fn check_export_flags(settings: &Settings) -> Result<(), String> {
    let used = exporting(settings).map(|(translation, _)| translation);
    let used_options = used.map(|it| it.given_options(settings)).unwrap_or_default();
    for translation in TRANSLATIONS.iter().filter(|it| matches!(it.action, Action::Export { .. })) {
        if let Some(used) = used.filter(|used| used.flag != translation.flag && settings.is_on(translation.flag)) {
            return Err(format!("--{} and --{} cannot both be given", used.flag, translation.flag));
        }
        if let Some(flag) = translation.given_options(settings).iter().find(|flag| !used_options.contains(flag)) {
            return Err(format!("--{flag} has no effect without --{}", translation.flag));
        }
    }
    Ok(())
}

/// Refuses the flags for reading another format, given that `file` is text. With `--diff-with` they are for the other.
pub fn refuse_import_flags(settings: &Settings, file: Name) -> Verdict {
    let importers = TRANSLATIONS.iter().filter(|it| matches!(it.action, Action::Import { .. }));
    match importers.flat_map(|it| it.given_options(settings)).find(|_| settings.path("diff-with").is_none()) {
        Some(flag) => Err(Diagnostic::error(Location::file(file), format!("--{flag} has no effect on MLIR text"))),
        None => Ok(()),
    }
}

/// The translation whose flag is given, or else one that `select` says is implied, and what `select` finds in it.
fn find<T>(settings: &Settings, select: impl Fn(&Action) -> Option<(T, bool)>) -> Option<(&'static Translation, T)> {
    let candidates = || TRANSLATIONS.iter().filter_map(|it| Some((it, select(&it.action)?)));
    let asked = candidates().find(|(it, _)| settings.is_on(it.flag));
    asked.or_else(|| candidates().find(|(_, (_, is_implied))| *is_implied)).map(|(it, (found, _))| (it, found))
}

pub fn importer(settings: &Settings, name: Name, input: &[u8]) -> Option<Read> {
    // A file that has lost its start is then refused, and an empty one is not taken for an empty module.
    let given = name.rsplit_once('.').map(|(_, extension)| extension);
    find(settings, |action| match action {
        Action::Import { extension, recognizes, read } => Some((*read, given == Some(extension) || recognizes(input))),
        _ => None,
    })
    .map(|(_, read)| read)
}

pub fn exporter(settings: &Settings) -> Option<Encode> {
    exporting(settings).map(|(_, encode)| encode)
}

/// The flag of the format that is being written, unless that is MLIR's text.
pub fn export_flag(settings: &Settings) -> Option<&'static str> {
    exporting(settings).map(|(translation, _)| translation.flag)
}

fn exporting(settings: &Settings) -> Option<(&'static Translation, Encode)> {
    // With `--diff-with` the output is a diff, whatever its name.
    let wanted = settings.output().extension().filter(|_| settings.path("diff-with").is_none());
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

fn import_tflite(settings: &Settings, ir: &mut Ir, name: Name, bytes: &[u8]) -> Result<(Op, Origins), Diagnostic> {
    let names = |flag| settings.text(flag).unwrap_or_default().split_terminator(',').map(str::to_owned).collect();
    let options = tflite::ImportOptions {
        inputs: names("input-arrays"),
        outputs: names("output-arrays"),
        prune: settings.is_on("experimental-prune-unreachable-nodes-unconditionally"),
        external_constants: settings.is_on("use-external-constant"),
        vhlo_ops: settings.is_on("disable-vhlo-to-stablehlo"),
    };
    tflite::import(ir, name, bytes, &options)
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
