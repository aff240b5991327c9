//! The metadata that orders operators beyond their data: a version, then for each subgraph its pairs of operators.
//! Every number is a varint, and those of operators are doubled, as protobuf's signed integers are.

use prost::encoding::{decode_varint, encode_varint};

pub const KEY: &str = "model_control_dependencies";
const VERSION: usize = 1;

/// The operator that must run first, and the one that waits for it.
pub type Edge = (usize, usize);

pub fn encode(subgraphs: &[Vec<Edge>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut push = |number: usize| encode_varint(number as u64, &mut bytes);
    push(VERSION);
    push(subgraphs.len());
    for edges in subgraphs {
        push(edges.len());
        edges.iter().flat_map(|&(from, to)| [2 * from, 2 * to]).for_each(&mut push);
    }
    bytes
}

pub fn decode(mut bytes: &[u8]) -> Option<Vec<Vec<Edge>>> {
    let mut next = || usize::try_from(decode_varint(&mut bytes).ok()?).ok();
    next().filter(|&version| version == VERSION)?;
    let subgraphs = (0..next()?).map(|_| {
        let count = next()?;
        let mut operator = || next().filter(|number| number % 2 == 0).map(|number| number / 2);
        (0..count).map(|_| operator().zip(operator())).collect()
    });
    subgraphs.collect()
}
