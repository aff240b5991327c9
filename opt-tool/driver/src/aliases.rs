//! The names of other tools that opt-tool answers to.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use relit_support::flags;

/// The tools that test suites call. Under each name the tool behaves the same, unless the name implies a translation.
pub const ALIASES: &[&str] = &[
    "flatbuffer_to_string",
    "flatbuffer_translate",
    "json_to_flatbuffer",
    "kernel-gen-opt",
    "litert-opt",
    "mlir-hlo-opt",
    "mlir-opt",
    "odml-converter",
    "odml-to-stablehlo-opt",
    "odml_to_stablehlo",
    "stablehlo-opt",
    "stablehlo-quant-opt",
    "stablehlo-translate",
    "tac-opt-all-backends",
    "tac-translate",
    "tf-mlir-translate",
    "tf-opt",
    "tf-quant-opt",
    "tf-reduce",
    "tf-tfrt-opt",
    "tf-to-stablehlo-translate",
    "tf-tosa-opt",
    "tf_tfl_translate",
    "tfr-opt",
];

/// The command line of a converter, in the flags of opt-tool. Any other stays as it is.
pub fn expand(args: &[OsString]) -> Vec<OsString> {
    let program = args.first().map(Path::new).and_then(Path::file_name).and_then(OsStr::to_str);
    let mut line = CommandLine(args.to_vec());
    match program {
        Some("odml_to_stablehlo") => line.for_odml(),
        Some("tac-translate") => line.for_tac(),
        Some("tf-to-stablehlo-translate") => line.for_stablehlo(),
        Some("tf_tfl_translate") => line.for_tflite(),
        _ => {}
    }
    line.0
}

struct CommandLine(Vec<OsString>);

impl CommandLine {
    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|arg| flags::split(arg).is_some_and(|(flag, _)| flag == name))
    }

    fn has(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// Removes a flag, and gives its value.
    fn take(&mut self, name: &str) -> Option<String> {
        let arg = self.0.remove(self.position(name)?);
        flags::split(&arg).map(|(_, value)| String::from_utf8_lossy(value.unwrap_or(b"true")).into_owned())
    }

    fn take_switch(&mut self, name: &str) -> bool {
        self.take(name).is_some_and(|value| value != "false")
    }

    fn add(&mut self, flag: impl Into<OsString>) {
        self.0.push(flag.into());
    }

    /// The file after `-o`, unless that is standard output.
    fn output(&self) -> Option<&Path> {
        let at = self.position("o")?;
        let joined = flags::split(&self.0[at])?.1.map(OsStr::from_bytes);
        joined.or(self.0.get(at + 1).map(OsString::as_os_str)).filter(|&name| name != "-").map(Path::new)
    }

    /// What it could not convert it leaves beside the output, where its users look for it.
    fn for_odml(&mut self) {
        if let Some(output) = self.output().filter(|_| !self.has("partial-output")) {
            let partial = output.with_file_name("debug_stablehlo.mlir");
            self.add("--partial-output");
            self.add(partial);
        }
        self.add("--rename-entrypoint-to-main");
        self.add("--to=stablehlo");
    }

    fn for_stablehlo(&mut self) {
        if let Some(shapes) = self.take("input-arg-shapes") {
            self.add(format!("--tf-xla-set-arguments=shapes={shapes}:"));
        }
        self.add("--to=stablehlo");
    }

    /// Returns whether the output is a model file. The input's own bytes say what it is.
    fn choose_formats(&mut self) -> bool {
        self.take("input-mlir");
        let writes_model = !self.take_switch("output-mlir");
        if writes_model {
            self.add("--mlir-to-tflite-flatbuffer");
        }
        writes_model
    }

    fn for_tac(&mut self) {
        self.choose_formats();
        let devices = self.take("device-specs").unwrap_or_default();
        self.add(format!("--tfl-tac-pipeline=device-specs={devices}"));
    }

    fn for_tflite(&mut self) {
        let writes_model = self.choose_formats();
        if self.take_switch("enable-stablehlo-conversion") {
            let quantizes = self.take_switch("post-training-quantization");
            return self
                .add(format!("--tf-to-tfl-stablehlo-pipeline=quantize-weights={quantizes} versioned={writes_model}"));
        }
        self.add("--to=tflite");
        if self.take_switch("enable-hlo-to-tf-conversion") {
            self.add("--keep-composites");
        }
        if self.has("tf-input-arrays") {
            self.add("--keep-branches");
        }
        if self.has("tf-custom-opdefs") && !self.has("emit-custom-ops") {
            self.add("--emit-custom-ops");
        }
        if let Some(name) = self.take("tf-inference-type").filter(|name| name != "DT_FLOAT") {
            let ty = name.trim_start_matches("DT_").trim_start_matches('Q').to_lowercase();
            self.add("--quantize=int8");
            self.add(format!("--inference-input-type={ty}"));
            self.add(format!("--inference-output-type={ty}"));
        }
        if let (Some(least), Some(greatest)) = (self.take("tf-input-min-values"), self.take("tf-input-max-values")) {
            let ranges: Vec<String> =
                least.split(',').zip(greatest.split(',')).map(|(min, max)| format!("{min}|{max}")).collect();
            self.add(format!("--input-ranges={}", ranges.join(",")));
        }
    }
}

/// When lit runs the tool as a function, this process is lit, which is installed beside it.
pub fn own_program() -> io::Result<std::path::PathBuf> {
    Ok(std::env::current_exe()?.with_file_name("opt-tool"))
}

/// Fills `folder` with links to opt-tool. It replaces links to an opt-tool, but never anything else.
pub fn link_aliases(folder: &Path) -> io::Result<()> {
    let program = own_program()?;
    let is_ours = |link: &Path| std::fs::read_link(link).is_ok_and(|target| target.ends_with("opt-tool"));
    let links: Vec<_> = ALIASES.iter().map(|name| folder.join(name)).collect();
    if let Some(other) = links.iter().find(|link| link.symlink_metadata().is_ok() && !is_ours(link)) {
        return Err(io::Error::other(format!("'{}' exists and is not a link to opt-tool", other.display())));
    }
    std::fs::create_dir_all(folder)?;
    for link in links {
        if is_ours(&link) {
            std::fs::remove_file(&link)?;
        }
        std::os::unix::fs::symlink(&program, link)?;
    }
    Ok(())
}
