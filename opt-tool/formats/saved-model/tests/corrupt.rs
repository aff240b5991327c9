//! A damaged GraphDef or SavedModel gives an error or a module, and never a panic.

mod exercise;

use exercise::{MODELS, is_graph, is_model};
use relit_graphdef::import::binary_form;
use relit_graphdef::schema::GRAPH;

const GRAPHS: [&[u8]; 2] = [
    include_bytes!("../../../../test-suites/opt-tool/graphdef/Inputs/layers.pbtxt"),
    include_bytes!("../../../../test-suites/opt-tool/graphdef/Inputs/control-flow.pbtxt"),
];

fn damaged(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.usize(1..3) {
        let (at, other) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
        bytes[at] = [0, 0xff, random.u8(..8), bytes[other], bytes[at].wrapping_add(1)][random.usize(..5)];
    }
    bytes
}

#[test]
fn a_damaged_graph_causes_no_panic() {
    let (rounds, mut random) = (200, fastrand::Rng::with_seed(1));
    for text in GRAPHS {
        for bytes in [text, &binary_form(&GRAPH, "graph".into(), text).unwrap()] {
            assert!(is_graph(bytes));
            assert!((0..rounds).filter(|_| is_graph(&damaged(bytes, &mut random))).count() < rounds);
        }
    }
}

#[test]
fn a_damaged_model_causes_no_panic() {
    let (rounds, mut random) = (100, fastrand::Rng::with_seed(1));
    for model in MODELS {
        let (name, bytes) = model[0];
        assert!(is_model(model, name, bytes));
        let accepted = (0..rounds).filter(|_| is_model(model, name, &damaged(bytes, &mut random)));
        assert!((1..rounds).contains(&accepted.count()));
    }
}

#[test]
fn a_truncated_file_of_a_checkpoint_is_refused() {
    let model = MODELS[1];
    for &(name, bytes) in &model[1..] {
        for length in (0..bytes.len()).step_by(7) {
            assert!(!is_model(model, name, &bytes[..length]), "{length} bytes of {name}");
        }
    }
}

#[test]
fn a_changed_byte_of_a_variable_is_refused() {
    let model = MODELS[1];
    for &(name, bytes) in &model[2..] {
        for at in 0..bytes.len() {
            let mut bytes = bytes.to_vec();
            bytes[at] ^= 1;
            assert!(!is_model(model, name, &bytes), "byte {at} of {name}");
        }
    }
}
