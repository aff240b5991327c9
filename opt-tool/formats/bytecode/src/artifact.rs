//! Portable artifacts: bytecode of `vhlo` ops, which each later release of StableHLO promises to read.

use relit_hlo::vhlo::{self, Foreign, Version};
use relit_ir::{Diagnostic, Ir, Name, Op, Verdict, verify};
use relit_syntax::ParseOptions;

use crate::bytes::Cursor;
use crate::{NEWEST_VERSION, Pieces, WriteOptions};

const PRODUCER: &str = "StableHLO_v";

/// The release that an artifact was written for. `None` for any other file.
pub fn version_of(bytes: &[u8]) -> Option<Version> {
    let (_, producer) = crate::read::header(&mut Cursor::new(bytes)).ok()?;
    str::from_utf8(producer).ok()?.strip_prefix(PRODUCER)?.parse().ok()
}

/// Turns `module` into `vhlo` for the release `target`, and writes that.
pub fn serialize(ir: &mut Ir, module: Op, target: Version, foreign: Foreign) -> Result<Pieces, Diagnostic> {
    vhlo::from_stablehlo(ir, module, foreign)?;
    vhlo::to_version(ir, module, target)?;
    // The newest version of the format that the release could read.
    let version = match target {
        Version(0, ..10, _) => 0,
        Version(0, ..12, _) => 1,
        Version(0, ..14, _) => 3,
        Version(0, 14, _) => 4,
        _ => NEWEST_VERSION,
    };
    let options = WriteOptions {
        version,
        producer: format!("{PRODUCER}{target}"),
        keeps_use_lists: false,
        ..WriteOptions::default()
    };
    crate::write(ir, module, &Vec::new(), &options)
}

/// Reads an artifact, or other bytecode, as a valid module of `stablehlo` ops that is in no block.
pub fn deserialize(ir: &mut Ir, name: Name, bytes: &[u8]) -> Result<Op, Diagnostic> {
    let module = crate::read(ir, name, bytes, ParseOptions::default())?.root;
    restore(ir, module).map(|()| module)
}

/// Turns the `vhlo` ops of a module that has just been read into `stablehlo`, and verifies the result.
pub fn restore(ir: &mut Ir, module: Op) -> Verdict {
    verify::verify(ir, module)?;
    vhlo::to_stablehlo(ir, module)?;
    verify::verify(ir, module)
}
