//! Which choices the machine has already met at which positions. This is what keeps backtracking linear.

use super::TooComplex;

/// Positions to a word.
pub(super) const BLOCK: usize = 64;
/// 256 MiB.
const MAX_WORDS: usize = 1 << 25;

/// A table with a row for each choice and a column for each position. It only covers the columns in use.
#[derive(Default)]
pub(super) struct Visited {
    /// Block after block of columns, each with one word for each row.
    words: Vec<u64>,
    rows: usize,
    /// The position of the first column.
    base: usize,
}

impl Visited {
    /// Empties the table. No position before `base` may be used afterwards.
    pub fn reset(&mut self, rows: u32, base: usize) {
        self.words.clear();
        (self.rows, self.base) = (rows as usize, base);
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Frees the columns before `position`, once they are the greater part.
    pub fn forget_before(&mut self, position: usize) {
        let blocks = (position - self.base) / BLOCK;
        let words = blocks * self.rows;
        if 2 * words >= self.words.len() {
            self.words.drain(..words.min(self.words.len()));
            self.base += blocks * BLOCK;
        }
    }

    /// The word that holds a state, and the state's bit in it. Adds the cost of growing the table to `work`.
    #[inline]
    pub fn word(&mut self, row: u32, position: usize, work: &mut u64) -> Result<(&mut u64, usize), TooComplex> {
        let column = position - self.base;
        let block_start = column / BLOCK * self.rows;
        if block_start >= self.words.len() {
            if block_start >= MAX_WORDS {
                return Err(TooComplex);
            }
            *work += (block_start + self.rows - self.words.len()) as u64 / 16;
            self.words.resize(block_start + self.rows, 0);
        }
        Ok((&mut self.words[block_start + row as usize], column % BLOCK))
    }
}
