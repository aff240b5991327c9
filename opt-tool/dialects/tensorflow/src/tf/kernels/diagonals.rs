//! The diagonals and bands of matrices.

use super::*;
use crate::tf::DiagonalAlignment::{self, LeftLeft, LeftRight, RightLeft};

/// A range of diagonals, counted upward from the main one, and how the shorter ones are stored.
pub struct Band {
    lowest: i64,
    highest: i64,
    /// Whether those above the main one, and those below it, start their row.
    is_left: [bool; 2],
}

impl Band {
    pub const MAIN: Band = Band { lowest: 0, highest: 0, is_left: [true; 2] };

    pub fn new(range: Vec<i64>, align: DiagonalAlignment) -> Result<Band> {
        let (&lowest, &highest) = range.first().zip(range.last()).valid()?;
        (lowest <= highest && range.len() <= 2).or_trap("its diagonals are no range")?;
        Ok(Band {
            lowest,
            highest,
            is_left: [matches!(align, LeftLeft | LeftRight), matches!(align, LeftLeft | RightLeft)],
        })
    }

    /// The position in a matrix of each stored element. Padding has the one past its end.
    fn positions(&self, rows: i64, columns: i64) -> Output {
        require((self.lowest > -rows || self.lowest == 0) && (self.highest < columns || self.highest == 0))?;
        let longest = (rows + self.highest.min(0)).min(columns - self.lowest.max(0));
        let stored = Tensor::from_fn(&[self.highest - self.lowest + 1, longest], Element::I64, |index| {
            let diagonal = self.highest - index[0];
            let length = (rows + diagonal.min(0)).min(columns - diagonal.max(0));
            let is_left = diagonal >= 0 && self.is_left[0] || diagonal <= 0 && self.is_left[1];
            let at = index[1] - if is_left { 0 } else { longest - length };
            let position = (at - diagonal.min(0)) * columns + at + diagonal.max(0);
            Some(Element::I64.of_i64(if (0..length).contains(&at) { position } else { rows * columns }))
        });
        if self.lowest == self.highest { stored?.reshape(&[longest]) } else { stored }
    }

    pub fn take(&self, x: &Tensor, padding: Option<Scalar>) -> Output {
        let (batch, &[rows, columns]) = x.shape().split_last_chunk()?;
        let flat = x.borrowed().reshape(&[batch, &[rows.checked_mul(columns)?]].concat())?;
        let mut sides = vec![0; 2 * flat.rank()];
        *sides.last_mut()? = 1;
        pad(&flat, sides, padding)?.gather(&self.positions(rows, columns)?, batch.len(), 0)
    }

    pub fn replace(&self, x: &Tensor, diagonals: &Tensor) -> Output {
        let all = positions(x.shape())?;
        let targets = self.take(&all, Some(Element::I64.of_i64(x.len() as i64)))?;
        require(targets.shape() == diagonals.shape())?;
        // One more element takes the padding.
        let flat = pad(&x.borrowed().reshape(&[x.len() as i64])?, vec![0, 1], None)?;
        scatter_rows(&flat, &targets, diagonals, None)?.gather(&all, 0, 0)
    }

    /// Matrices with these diagonals. A size of -1 is as small as they allow.
    pub fn matrices(&self, diagonals: &Tensor, sizes: [i64; 2], padding: Option<Scalar>) -> Output {
        let stored = if self.lowest == self.highest { 1 } else { 2 };
        let (batch, length) = (&diagonals.shape()[..diagonals.rank().checked_sub(stored)?], diagonals.shape().last()?);
        let least = [length.checked_sub(self.highest.min(0))?, length.checked_add(self.lowest.max(0))?];
        let sizes = match sizes {
            [-1, -1] => [least[0].max(least[1]); 2],
            given => [0, 1].map(|axis| if given[axis] == -1 { least[axis] } else { given[axis] }),
        };
        let padding = padding.unwrap_or_else(|| diagonals.element().of_i64(0));
        self.replace(&Tensor::splat(&[batch, &sizes].concat(), &padding)?, diagonals)
    }
}

/// A tensor of twice the rank, with `x` where both halves of the index agree.
pub fn tensor_diagonal(x: &Tensor) -> Output {
    require(x.rank() > 0)?;
    Band::MAIN.matrices(&reshaped(x, &[x.len() as i64])?, [-1, -1], None)?.reshape(&x.shape().repeat(2))
}

pub fn tensor_diagonal_part(x: &Tensor) -> Output {
    let (half, other) = x.shape().split_at(x.rank() / 2);
    let count = shape::element_count(half).filter(|_| half == other)? as i64;
    Band::MAIN.take(&x.borrowed().reshape(&[count, count])?, None)?.reshape(half)
}

/// Keeps so many diagonals below and above the main one, or all if the count is negative.
pub fn band_part(x: &Tensor, below: i64, above: i64) -> Output {
    let matrix = x.shape().last_chunk::<2>()?;
    let is_kept = Tensor::from_fn(matrix, Element::Bool, |index| {
        Some(((below < 0 || index[0] - index[1] <= below) && (above < 0 || index[1] - index[0] <= above)).into())
    });
    is_kept?.select(x, &number(x, 0.0)?)
}
