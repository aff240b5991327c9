//! Batches of matrices: their diagonals, inverses and factors.

use super::*;

pub fn same_squares(node: Node) -> Option<Dims> {
    squares(node).map(|(batch, size)| [batch, vec![size; 2]].concat())
}

pub fn matrix_determinant(node: Node) -> Option<Dims> {
    Some(squares(node)?.0)
}

pub fn matrix_solve(node: Node) -> Option<Dims> {
    let ((batch_a, [equations, unknowns]), (batch_b, [rows, columns])) = (matrices(node, 0)?, matrices(node, 1)?);
    let rows = merge(equations, rows)?;
    let unknowns = if node.name() == "MatrixSolveLs" { unknowns } else { merge(unknowns, rows)? };
    let combine = if node.name() == "MatrixTriangularSolve" { shape::broadcast } else { merge_shapes };
    Some([combine(&batch_a, &batch_b)?, vec![unknowns, columns]].concat())
}

pub fn diag(node: Node) -> Option<Dims> {
    Some(node.shape(0)?.repeat(2))
}

pub fn diag_part(node: Node) -> Option<Dims> {
    node.shape(0).and_then(|it| merge_shapes(&it[..it.len() / 2], &it[it.len() / 2..]))
}

pub fn matrix_diag(node: Node) -> Option<Dims> {
    node.shape(0).and_then(|it| inserted(it.clone(), -1, *it.last()?))
}

pub fn matrix_diag_part(node: Node) -> Option<Dims> {
    matrices(node, 0).map(|(batch, [rows, columns])| [batch, vec![min(rows, columns)]].concat())
}

pub fn log_matrix_determinant(node: Node) -> Option<Shapes> {
    Some(node.for_all(squares(node)?.0))
}

pub fn lu(node: Node) -> Option<Shapes> {
    squares(node).map(|(batch, size)| vec![batched(&batch, &[size; 2]), batched(&batch, &[size])])
}

pub fn eig(node: Node) -> Option<Shapes> {
    let (values, vectors) =
        squares(node).map(|(batch, size)| (batched(&batch, &[size]), batched(&batch, &[size; 2]))).unwrap_or_default();
    Some(vec![values, if node.flag("compute_v")? { vectors } else { Some(vec![0]) }])
}

pub fn qr(node: Node) -> Option<Shapes> {
    let (batch, [rows, columns]) = matrices(node, 0)?;
    let inner = if node.flag("full_matrices")? { rows } else { min(rows, columns) };
    Some(vec![batched(&batch, &[rows, inner]), batched(&batch, &[inner, columns])])
}

pub fn svd(node: Node) -> Option<Shapes> {
    let is_full = node.flag("full_matrices")?;
    let mut shapes = matrices(node, 0).map_or(vec![None; 3], |(batch, [rows, columns])| {
        let count = min(rows, columns);
        let vectors = |size| batched(&batch, &[size, if is_full { size } else { count }]);
        vec![batched(&batch, &[count]), vectors(rows), vectors(columns)]
    });
    if !node.flag("compute_uv")? {
        shapes[1..].fill(Some(vec![0]));
    }
    Some(shapes)
}

fn min(a: i64, b: i64) -> i64 {
    if a == 0 || b == 0 { 0 } else { known(a, b, |a, b| Some(a.min(b))) }
}

/// The batch shape of an operand, and the sizes of its matrices.
fn matrices(node: Node, index: usize) -> Option<(Dims, [i64; 2])> {
    split_last(&node.shape(index)?).map(|(batch, sizes)| (batch.to_vec(), sizes))
}

fn squares(node: Node) -> Option<(Dims, i64)> {
    let (batch, [rows, columns]) = matrices(node, 0)?;
    Some((batch, merge(rows, columns)?))
}

/// The lowest and highest diagonal that an operand names.
fn band(node: Node, index: usize) -> Option<(i64, i64)> {
    let ends = node.ints(index).filter(|ends| ends.len() <= 2 && ends.iter().all(|&end| i32::try_from(end).is_ok()))?;
    Some((*ends.first()?, *ends.last()?)).filter(|(low, high)| low <= high)
}

pub fn from_diagonals(node: Node) -> Option<Dims> {
    (2..5).try_for_each(|index| node.has_rank(index, 0))?;
    let (input, (low, high)) = (node.shape(0)?, band(node, 1)?);
    let (batch, length) = (input.get(..input.len().checked_sub(if low == high { 1 } else { 2 })?)?, *input.last()?);
    let least = [add(length, -high.min(0)), add(length, low.max(0))];
    let sizes = match [node.size(2), node.size(3)] {
        // Only a constant -1 asks for the least size.
        given if node.int(2).is_none() || node.int(3).is_none() => given,
        [DYNAMIC, DYNAMIC] => [known(least[0], least[1], |a, b| Some(a.max(b))); 2],
        given => [0, 1].map(|axis| if given[axis] == DYNAMIC { least[axis] } else { given[axis] }),
    };
    Some([batch, &sizes].concat())
}

pub fn diagonals(node: Node) -> Option<Dims> {
    let ((mut output, [rows, columns]), (low, high)) = (matrices(node, 0)?, band(node, 1)?);
    output.extend((low < high).then(|| high - low + 1));
    output.push(known(add(rows, high.min(0)), add(columns, -low.max(0)), |a, b| Some(a.min(b))));
    Some(output)
}

/// The diagonals tell the batch shape too.
pub fn with_diagonals(node: Node) -> Option<Dims> {
    let (input, Some(diagonals)) = (node.shape(0), node.shape(1)) else { return node.shape(0) };
    let band = if node.operand_count() > 2 { band(node, 2) } else { Some((0, 0)) };
    let Some(own) = band.map(|(low, high)| if low == high { 1 } else { 2 }) else { return input };
    let implied = [diagonals.get(..diagonals.len().checked_sub(own)?)?, &[DYNAMIC; 2]].concat();
    input.map_or(Some(implied.clone()), |input| merge_shapes(&input, &implied).or(Some(input)))
}

fn batched(batch: &[i64], sizes: &[i64]) -> Option<Dims> {
    Some([batch, sizes].concat())
}
