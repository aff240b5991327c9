//! Makes valid modules that are like a given one, but have other shapes, types, attributes or orders.
//!
//! It knows no dialect: it changes a module blindly, and keeps what the verifier accepts.

mod ops;
mod types;

use fastrand::Rng;
use relit_ir::{ConstantScope, Diagnostic, Ir, Op, verify};
use relit_opt::DIALECTS;
use relit_syntax::{ParseOptions, PrintOptions, Source, op_to_string, parse_file};

/// Blind changes are often invalid, so this many are tried.
const TRIES: usize = 8;

/// The chunks of a test file, without their comments.
pub fn chunks(text: &str) -> impl Iterator<Item = String> {
    let code = |chunk: &str| chunk.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
    text.split("// -----").map(code)
}

/// Parses and verifies a module.
pub fn load(text: &str) -> Result<(Ir, Op), Diagnostic> {
    let (mut ir, constants) = (Ir::new(DIALECTS), ConstantScope::enter());
    let options = ParseOptions { allow_unregistered_dialects: true, ..Default::default() };
    let root = parse_file(&mut ir, Source::new("input", text.as_bytes()), options)?.root;
    constants.sweep(&mut ir);
    verify::verify(&ir, root).map(|()| (ir, root))
}

fn print(ir: &Ir, root: Op, generic: bool) -> String {
    op_to_string(ir, root, &PrintOptions { generic, ..PrintOptions::default() })
}

/// A valid module that differs from the one in `text`. `None` if that is invalid, or no try came out valid.
pub fn vary(text: &str, random: &mut Rng) -> Option<String> {
    // In the generic form every type is spelled out, and none is implied by a constant's syntax.
    let original = load(text).ok().map(|(ir, root)| print(&ir, root, true))?;
    (0..TRIES).find_map(|_| {
        let retypes = random.bool();
        let (mut ir, root) = load(&if retypes { types::vary(&original, random) } else { original.clone() }).ok()?;
        (0..random.usize(usize::from(!retypes)..3)).for_each(|_| ops::vary(&mut ir, root, random));
        (verify::verify(&ir, root).is_ok() && print(&ir, root, true) != original).then(|| print(&ir, root, false))
    })
}

#[test]
fn variations_are_valid_seeded_and_of_every_kind() {
    let text = "func.func @f(%a: tensor<4x3xi32>, %b: tensor<4x3xi32>) -> tensor<4x3xi1> {
        %0 = arith.subi %a, %b : tensor<4x3xi32>
        %1 = arith.muli %a, %a : tensor<4x3xi32>
        %2 = arith.cmpi slt, %0, %1 : tensor<4x3xi32>
        return %2 : tensor<4x3xi1>
    }";
    let all = |seed| {
        let mut random = Rng::with_seed(seed);
        (0..200).filter_map(|_| vary(text, &mut random)).collect::<Vec<_>>()
    };
    let variations = all(1);
    assert!(variations == all(1) && variations != all(2));
    assert!(variations.iter().all(|text| load(text).is_ok()));
    for wanted in ["<?x3x", "<*x", "xi64>", "cmpi uge", "subi %arg1, %arg0", "%0 = arith.muli"] {
        assert!(variations.iter().any(|text| text.contains(wanted)), "none has `{wanted}`");
    }
}
