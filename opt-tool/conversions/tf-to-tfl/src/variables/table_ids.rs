//! The numbers by which a model knows its hash tables. They come from a hash of each name: LLVM's variant of CityHash,
//! which no library has, so that a table has the number that TensorFlow's converter gives it.

use std::num::Wrapping;

use relit_rewrite::prelude::*;

type Word = Wrapping<u64>;

const SEED: Word = Wrapping(0xff51_afd7_ed55_8ccd);
const K0: Word = Wrapping(0xc3a5_c85c_97cb_3127);
const K1: Word = Wrapping(0xb492_b66f_be98_f273);
const K2: Word = Wrapping(0x9ae1_6a3b_2f90_404f);
const K3: Word = Wrapping(0xc949_d7c7_509e_6557);

#[derive(Default)]
pub struct TableIds {
    by_name: Map<Name, i32>,
    taken: Set<i32>,
}

impl TableIds {
    /// Tables of one name share a number. One without a name shares it with no other.
    pub fn of(&mut self, name: &str) -> i32 {
        if let Some(&id) = self.by_name.get(&Name::new(name)).filter(|_| !name.is_empty()) {
            return id;
        }
        let mut id = name.as_bytes().chunks(64).fold(SEED, hash).0 as i32;
        while !self.taken.insert(id) {
            id = id.wrapping_add(1);
        }
        self.by_name.insert(Name::new(name), id);
        id
    }
}

fn rotate(word: Word, bits: usize) -> Word {
    Wrapping(word.0.rotate_right(bits as u32))
}

fn mix(word: Word) -> Word {
    word ^ word >> 47
}

fn combine(low: Word, high: Word) -> Word {
    const FACTOR: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    mix((high ^ mix((low ^ high) * FACTOR)) * FACTOR) * FACTOR
}

/// Of 1 to 64 bytes.
fn hash(seed: Word, bytes: &[u8]) -> Word {
    let (end, length) = (bytes.len(), Wrapping(bytes.len() as u64));
    let read = |at: usize, size: usize| {
        Wrapping(bytes[at..at + size].iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    };
    let word = |at| read(at, 8);
    match end {
        ..=3 => {
            mix(((read(0, 1) + (read(end / 2, 1) << 8)) * K2) ^ ((length + (read(end - 1, 1) << 2)) * K3) ^ seed) * K2
        }
        4..=8 => combine(length + (read(0, 4) << 3), seed ^ read(end - 4, 4)),
        9..=16 => combine(seed ^ word(0), rotate(word(end - 8) + length, end)) ^ word(end - 8),
        17..=32 => {
            let (a, b, c, d) = (word(0) * K1, word(8), word(end - 8) * K2, word(end - 16) * K0);
            combine(rotate(a - b, 43) + rotate(c ^ seed, 30) + d, a + rotate(b ^ K3, 20) - c + length + seed)
        }
        _ => {
            let half = |a: Word, b: Word, c: Word, last: Word| {
                (a + b + c + last, rotate(a + last, 52) + rotate(a + b + c, 31) + rotate(a, 37) + rotate(a + b, 7))
            };
            let front = half(word(0) + (length + word(end - 16)) * K0, word(8), word(16), word(24));
            let back = half(word(16) + word(end - 32), word(end - 24), word(end - 16), word(end - 8));
            mix((seed ^ (mix((front.0 + back.1) * K2 + (back.0 + front.1) * K0) * K0)) + front.1) * K2
        }
    }
}
