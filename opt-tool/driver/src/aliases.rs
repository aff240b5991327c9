//! The names of other tools that opt-tool answers to.

use std::ffi::OsString;
use std::io;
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
    "odml-to-stablehlo-opt",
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
    let program = args.first().map(Path::new).and_then(Path::file_name).unwrap_or_default();
    if !["tf_tfl_translate", "tac-translate", "tf-to-stablehlo-translate"].iter().any(|name| program == *name) {
        return args.to_vec();
    }
    let (given, mut args) = (args, args.to_vec());
    let has = |name: &str| given.iter().any(|arg| flags::split(arg).is_some_and(|(flag, _)| flag == name));
    let mut take = |name: &str| {
        let at = args.iter().position(|arg| flags::split(arg).is_some_and(|(flag, _)| flag == name))?;
        flags::split(&args.remove(at)).map(|(_, value)| String::from_utf8_lossy(value.unwrap_or(b"true")).into_owned())
    };
    if program == "tf-to-stablehlo-translate" {
        let shapes = take("input-arg-shapes").map(|shapes| format!("--tf-xla-set-arguments=shapes={shapes}:"));
        args.extend(shapes.into_iter().chain(["--to=stablehlo".to_owned()]).map(OsString::from));
        return args;
    }
    // The input's own bytes say what it is.
    take("input-mlir");
    let mut added = Vec::new();
    if take("output-mlir").is_none_or(|value| value == "false") {
        added.push("--mlir-to-tflite-flatbuffer".to_owned());
    }
    if program == "tac-translate" {
        added.push(format!("--tfl-tac-pipeline=device-specs={}", take("device-specs").unwrap_or_default()));
    } else {
        added.push("--to=tflite".to_owned());
        added.extend(has("tf-input-arrays").then(|| "--keep-branches".to_owned()));
        added.extend((has("tf-custom-opdefs") && !has("emit-custom-ops")).then(|| "--emit-custom-ops".to_owned()));
        if let Some(name) = take("tf-inference-type").filter(|name| name != "DT_FLOAT") {
            let ty = name.trim_start_matches("DT_").trim_start_matches('Q').to_lowercase();
            added.extend([
                "--quantize=int8".to_owned(),
                format!("--inference-input-type={ty}"),
                format!("--inference-output-type={ty}"),
            ]);
        }
        if let (Some(least), Some(greatest)) = (take("tf-input-min-values"), take("tf-input-max-values")) {
            let ranges: Vec<String> =
                least.split(',').zip(greatest.split(',')).map(|(min, max)| format!("{min}|{max}")).collect();
            added.push(format!("--input-ranges={}", ranges.join(",")));
        }
    }
    args.extend(added.into_iter().map(OsString::from));
    args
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
