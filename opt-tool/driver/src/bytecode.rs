//! MLIR's bytecode and StableHLO's portable artifacts, as input and as output.

use clap::value_parser;
use relit_bytecode::{NEWEST_VERSION, WriteOptions, artifact, is_bytecode};
use relit_hlo::vhlo::{Foreign, Version};
use relit_ir::{Diagnostic, Ir, Location, Op};
use relit_syntax::{ParsedFile, Source, parse_file};

use crate::cli::Settings;
use crate::flag::{Flag, switch, valued};
use crate::translations::{self, Action, Pieces, Translation};

pub const BYTECODE: Translation = Translation {
    flag: "emit-bytecode",
    help: "Write MLIR bytecode, as for an output named *.mlirbc",
    options: || {
        vec![
            valued("emit-bytecode-version", "N", "Write this version of the format")
                .with(|arg| arg.value_parser(value_parser!(u64).range(..=NEWEST_VERSION))),
            switch("elide-resource-data-from-bytecode", "Leave out the data of dense_resource constants"),
        ]
    },
    action: Action::Export { extension: Some("mlirbc"), encode: emit },
};

pub const ARTIFACT: Translation = Translation {
    flag: "serialize",
    help: "Write a StableHLO portable artifact",
    options: || {
        vec![
            valued("target", "VERSION", "The release of StableHLO that must read it, or 'current'")
                .with(|arg| arg.value_parser(Version::target)),
            switch("allow-other-dialects", "Keep ops and attributes that StableHLO does not version"),
        ]
    },
    action: Action::Export { extension: None, encode: serialize },
};

pub fn flags() -> [Flag; 3] {
    fn dialect(topic: &str) -> Result<String, &'static str> {
        match topic.strip_suffix("-bytecode") {
            Some(name) if crate::DIALECTS.dialect(name).is_some() => Ok(name.to_owned()),
            _ => Err("expected the name of a dialect and '-bytecode'"),
        }
    }
    [
        switch("deserialize", "Turn the vhlo ops of a portable artifact into stablehlo"),
        switch("print-stablehlo-version", "First say which release the input artifact was written for"),
        valued(
            "debug-only",
            "DIALECT-bytecode",
            "List the dialect's attributes and types that bytecode stores as text",
        )
        .with(|arg| arg.value_parser(dialect)),
    ]
}

/// Reads MLIR, whether text or bytecode.
pub fn parse(settings: &Settings, ir: &mut Ir, source: Source) -> Result<ParsedFile, Diagnostic> {
    let file = match is_bytecode(source.text) {
        true => relit_bytecode::read(ir, source.file, source.text, settings.parse),
        false => parse_file(ir, source, settings.parse),
    };
    if !(settings.is_on("deserialize") || needs_stablehlo(settings) && artifact::version_of(source.text).is_some()) {
        return file;
    }
    file.and_then(|file| artifact::restore(ir, file.root).map(|()| file)).map_err(|error| {
        let summary = format_args!("failed to deserialize portable artifact using StableHLO_v{}", Version::CURRENT);
        error.then(Diagnostic::error(Location::file(source.file), summary))
    })
}

/// Whether the command does anything with its input that would fail, or do nothing, on `vhlo` ops.
fn needs_stablehlo(settings: &Settings) -> bool {
    let passes = settings.pipeline.steps();
    let is_for_vhlo = |name: &str| name.starts_with("vhlo-") || name == "stablehlo-deserialize";
    let converts = translations::export_flag(settings).is_some_and(|flag| flag != BYTECODE.flag);
    let looks_inside = settings.evaluation.mode.is_some()
        || ["diff-with", "to"].iter().any(|flag| settings.is_given(flag))
        || converts;
    (looks_inside || !passes.is_empty()) && !passes.iter().any(|(pass, _)| is_for_vhlo(pass.name))
}

/// The line that `--print-stablehlo-version` asks for.
pub fn version_line(settings: &Settings, input: &[u8]) -> Option<String> {
    settings.is_on("print-stablehlo-version").then(|| match artifact::version_of(input) {
        Some(version) => format!("// Reading portable artifact with StableHLO version: {version}\n"),
        None => "// Failed parsing StableHLO version from portable artifact\n".into(),
    })
}

/// What `--debug-only` asks for.
pub fn debug_log(settings: &Settings, ir: &Ir, root: Op) -> String {
    let texts = settings.text("debug-only").map(|dialect| relit_bytecode::stored_as_text(ir, root, dialect));
    texts.into_iter().flatten().map(|text| format!("stored as text in bytecode: {text}\n")).collect()
}

fn emit(settings: &Settings, ir: &mut Ir, file: &ParsedFile) -> Result<Pieces, Diagnostic> {
    let options = WriteOptions {
        version: settings.all("emit-bytecode-version").pop().unwrap_or(NEWEST_VERSION),
        keeps_resource_data: !settings.is_on("elide-resource-data-from-bytecode"),
        ..WriteOptions::default()
    };
    relit_bytecode::write(ir, file.root, &file.external_resources, &options)
}

fn serialize(settings: &Settings, ir: &mut Ir, file: &ParsedFile) -> Result<Pieces, Diagnostic> {
    let missing = || {
        Diagnostic::error(file.root.location(ir), "--serialize needs --target: a release such as 1.0.0, or 'current'")
    };
    let target = settings.all("target").pop().ok_or_else(missing)?;
    let foreign = if settings.is_on("allow-other-dialects") { Foreign::Kept } else { Foreign::Refused };
    artifact::serialize(ir, file.root, target, foreign)
}
