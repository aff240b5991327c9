//! A damaged model gives an error or a module, and never a panic.

use relit_core_dialects::{arith, builtin, func, quant};
use relit_ir::def::Registry;
use relit_ir::{Ir, verify};
use relit_syntax::{ParseOptions, PrintOptions, Source, op_to_string, parse_file};
use relit_tensorflow_dialects::{tf, tf_type};
use relit_tflite_dialects::{quantfork, tfl};
use relit_tflite_format::{ExportOptions, ImportOptions, describe, export, import};

static DIALECTS: Registry = Registry(&[
    &arith::DIALECT,
    &builtin::DIALECT,
    &func::DIALECT,
    &quant::DIALECT,
    &quantfork::DIALECT,
    &tf::DIALECT,
    &tf_type::DIALECT,
    &tfl::DIALECT,
    &relit_hlo::vhlo::DIALECT,
]);

const OPTIONS: ExportOptions = ExportOptions {
    builtin_ops: true,
    flex_ops: true,
    custom_ops: true,
    strip_names: false,
    share_buffers: true,
    buffer_offsets: false,
    debug_metadata: true,
};

const SAMPLES: [&str; 2] = [
    include_str!("../../../../test-suites/opt-tool/model-files/round-trip.mlir"),
    include_str!("../../../../test-suites/opt-tool/model-files/control-flow.mlir"),
];

fn model(text: &str) -> Vec<u8> {
    let mut ir = Ir::new(DIALECTS);
    let file = parse_file(&mut ir, Source::new("sample", text.as_bytes()), ParseOptions::default()).unwrap();
    export(&ir, file.root, OPTIONS).unwrap().concat()
}

/// Does all that the tool may do with a file, and says whether it is a valid model.
fn is_accepted(bytes: &[u8]) -> bool {
    let (mut ir, is_described) = (Ir::new(DIALECTS), describe(bytes, &mut std::io::sink()).is_ok());
    let Ok(module) = import(&mut ir, "model".into(), bytes, &ImportOptions::default()) else { return false };
    assert!(is_described);
    let is_valid = verify::verify(&ir, module).is_ok();
    assert!(!op_to_string(&ir, module, &PrintOptions { generic: !is_valid, ..PrintOptions::default() }).is_empty());
    is_valid && export(&ir, module, OPTIONS).is_ok()
}

#[test]
fn a_truncated_model_is_refused() {
    for bytes in SAMPLES.map(model) {
        assert!(is_accepted(&bytes));
        // The last few bytes are padding.
        for length in (0..bytes.len() - 32).step_by(13) {
            assert!(!is_accepted(&bytes[..length]), "{length} of {} bytes", bytes.len());
        }
    }
}

/// `FUZZ_ROUNDS` makes this a long run.
#[test]
fn changed_bytes_cause_no_panic() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let (models, mut random) = (SAMPLES.map(model), fastrand::Rng::with_seed(1));
    let accepted = (0..rounds).filter(|round| {
        let mut bytes = models[round % models.len()].clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len()) & if random.bool() { !3 } else { !0 };
            bytes[at] = [0, 0xff, random.u8(..8), random.u8(..), bytes[at].wrapping_add(4)][random.usize(..5)];
        }
        is_accepted(&bytes)
    });
    assert!((1..rounds).contains(&accepted.count()));
}
