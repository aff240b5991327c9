//! The metadata that orders operators beyond their data: a version, then for each subgraph its pairs of operators.
//! Every number is a varint, and those of operators are doubled, as protobuf's signed integers are.

pub const KEY: &str = "model_control_dependencies";
const VERSION: usize = 1;

/// The operator that must run first, and the one that waits for it.
pub type Edge = (usize, usize);

pub fn encode(subgraphs: &[Vec<Edge>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut push = |mut number: usize| {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    };
    push(VERSION);
    push(subgraphs.len());
    for edges in subgraphs {
        push(edges.len());
        edges.iter().flat_map(|&(from, to)| [2 * from, 2 * to]).for_each(&mut push);
    }
    bytes
}

pub fn decode(mut bytes: &[u8]) -> Option<Vec<Vec<Edge>>> {
    let mut next = || {
        let (digits, rest) = bytes.split_at(bytes.iter().take(5).position(|&byte| byte < 0x80)? + 1);
        bytes = rest;
        Some(digits.iter().rfold(0usize, |number, digit| number << 7 | usize::from(digit & 0x7f)))
    };
    next().filter(|&version| version == VERSION)?;
    let subgraphs = (0..next()?).map(|_| {
        let count = next()?;
        let mut operator = || next().filter(|number| number % 2 == 0).map(|number| number / 2);
        (0..count).map(|_| operator().zip(operator())).collect()
    });
    subgraphs.collect()
}
