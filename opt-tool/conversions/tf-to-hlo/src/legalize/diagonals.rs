//! Reading the diagonals of tensors.

use relit_hlo::GatherDimensions;
use relit_ir::tensor::shape::product;
use relit_tensorflow_dialects::tf::DiagonalAlignment as Alignment;

use super::indexing::gather;
use super::kit::*;

patterns! {
    pub static PATTERNS = [band, diagonal];
}

/// As a square matrix with zeros off its diagonal, the tensor's columns add up to that.
fn diagonal(op: Site<tf::DiagPart>) -> Rewrite {
    let [x] = op.operands();
    let (half, other) = x.static_dims()?.split_at(x.rank() / 2);
    require(half == other)?;
    let square = [product(half); 2];
    let matrix = x.reshape(&square);
    let is_on_diagonal = iota(op, &square, Type::i32(), 0).is(Direction::Eq, iota(op, &square, Type::i32(), 1));
    let zero = x.scalar(0.0);
    let sums = is_on_diagonal.select(matrix, zero.repeat(&square)).reduce_from(zero, BinaryOp::Add, &[0]);
    finish(op, &[sums.reshape(half)])
}

/// Works out the row and column of each element of the result, and pads where those are outside the matrix.
fn band(op: Site<tf::MatrixDiagPartV3>) -> Rewrite {
    let [x, range, padding] = op.operands();
    let (batch, &[rows, columns]) = x.static_dims()?.split_last_chunk()?;
    let (lowest, highest) = match range.ints()?[..] {
        [only] => (only, only),
        [lowest, highest] if lowest <= highest => (lowest, highest),
        _ => return None,
    };
    require((lowest > -rows || lowest == 0) && (highest < columns || highest == 0) && padding.rank() == 0)?;
    let length = (rows + highest.min(0)).min(columns - lowest.max(0));
    let grid = [1, highest - lowest + 1, length];
    let all = |element: Type, number: i64| op.int(element, number).repeat(&grid);

    let (rank, place) = (iota(op, &grid, Type::i32(), 1), iota(op, &grid, Type::i32(), 2));
    let (zero, never, always) = (all(Type::i32(), 0), all(Type::i1(), 0), all(Type::i1(), 1));
    let [highest_all, rows, columns, length] = [highest, rows, columns, length].map(|number| all(Type::i32(), number));
    let diagonal = highest_all - rank;
    let below = -diagonal;
    let own_length = (rows + diagonal.min(zero)).min(columns - diagonal.max(zero));
    let is_right_aligned = match op.read(tf::MatrixDiagPartV3::align) {
        Alignment::LeftLeft => never,
        Alignment::LeftRight => diagonal.against(Direction::Le, zero),
        Alignment::RightLeft => diagonal.against(Direction::Ge, zero),
        Alignment::RightRight => always,
    };
    let indent = is_right_aligned.select(length - own_length, zero);
    let (first_column, first_row) = (diagonal.max(zero) - indent, below.max(zero) - indent);
    let (column, row) = (place + first_column, place + first_row);
    let [has_column, has_row] = [(column, columns), (row, rows)]
        .map(|(index, size)| index.against(Direction::Ge, zero) & index.against(Direction::Lt, size));
    let is_inside = (has_column & has_row).reshape(&grid[1..]);

    let last = vec![batch.len() as i64, batch.len() as i64 + 1];
    let offset_dims = Vec::from_iter(0..batch.len() as i64);
    let numbers = GatherDimensions {
        offset_dims,
        collapsed_slice_dims: last.clone(),
        start_index_map: last,
        ..Default::default()
    };
    let elements = gather(x, concat(&[row, column], 0), numbers);
    let band = is_inside.repeat(batch).select(elements, padding.repeat(elements.dims()));
    finish(op, &[if lowest == highest { band.reshape(&[batch, &grid[2..]].concat()) } else { band }])
}
