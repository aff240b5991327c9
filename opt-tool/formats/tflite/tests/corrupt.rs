//! A damaged model gives an error or a module, and never a panic.

mod exercise;

use exercise::{DIALECTS, is_accepted, options};
use relit_ir::Ir;
use relit_syntax::{ParseOptions, Source, parse_file};
use relit_tflite_format::{ImportOptions, export, from_json, import};

const SAMPLES: [&str; 3] = [
    include_str!("../../../../test-suites/opt-tool/model-files/stablehlo.mlir"),
    include_str!("../../../../test-suites/opt-tool/model-files/round-trip.mlir"),
    include_str!("../../../../test-suites/opt-tool/model-files/control-flow.mlir"),
];

fn model(text: &str) -> Vec<u8> {
    let mut ir = Ir::new(DIALECTS);
    let file = parse_file(&mut ir, Source::new("sample", text.as_bytes()), ParseOptions::default()).unwrap();
    export(&mut ir, file.root, options()).unwrap().concat()
}

#[test]
fn a_truncated_model_is_refused() {
    for bytes in SAMPLES.map(model) {
        assert!(is_accepted(&bytes, false));
        // The last few bytes are padding.
        for length in (0..bytes.len() - 32).step_by(13) {
            assert!(!is_accepted(&bytes[..length], false), "{length} of {} bytes", bytes.len());
        }
    }
}

#[test]
fn changed_bytes_cause_no_panic() {
    let rounds = 300;
    let (models, mut random) = (SAMPLES.map(model), fastrand::Rng::with_seed(1));
    let accepted = (0..rounds).filter(|round| {
        let mut bytes = models[round % models.len()].clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len()) & if random.bool() { !3 } else { !0 };
            bytes[at] = [0, 0xff, random.u8(..8), random.u8(..), bytes[at].wrapping_add(4)][random.usize(..5)];
        }
        is_accepted(&bytes, random.bool())
    });
    assert!((1..rounds).contains(&accepted.count()));
}

#[test]
fn changed_json_causes_no_panic() {
    let test = include_str!("../../../../test-suites/opt-tool/model-files/json.test");
    let (sample, mut random) = (test.rsplit("add.json\n").next().unwrap(), fastrand::Rng::with_seed(1));
    let accepted = (0..500).filter(|_| {
        let mut text = sample.as_bytes().to_vec();
        let at = random.usize(..text.len());
        text[at] = random.choice(*b"019-e.[]{},:\"\\/ \xff").unwrap();
        from_json("model".into(), &text).is_ok_and(|bytes| is_accepted(&bytes, false))
    });
    assert!((1..500).contains(&accepted.count()));
}

#[test]
fn a_model_that_lists_a_long_name_many_times_is_refused() {
    let read = |count: usize| {
        let [values, types] = ["%0", "tensor<f32>"].map(|word| vec![word; count].join(","));
        let op = format!(r#""tfl.neg"(%x) : (tensor<f32>) -> tensor<f32> loc("{}")"#, "n".repeat(100_000));
        let text = format!("func.func @main(%x: tensor<f32>) -> ({types}) {{ %0 = {op} return {values} : {types} }}");
        import(&mut Ir::new(DIALECTS), "model".into(), &model(&text), &ImportOptions::default())
    };
    assert!(read(10).is_ok());
    assert!(read(1000).is_err_and(|error| error.message.contains("times the size of its file")));
}
