//! Orders of axes, as transposes take them: axis `n` of the result is axis `order[n]` of the input.

/// Whether `order` names each of its own positions once. The other functions take that for granted.
pub fn is_valid(order: &[i64]) -> bool {
    let mut sorted = order.to_vec();
    sorted.sort_unstable();
    is_identity(&sorted)
}

/// Whether each axis stays in its place.
pub fn is_identity(order: &[i64]) -> bool {
    order.iter().copied().eq(0..order.len() as i64)
}

/// The items at `axes`, which need not name all. For a shape and an order, that is the transposed shape.
pub fn pick<T: Copy>(items: &[T], axes: &[i64]) -> Vec<T> {
    axes.iter().map(|&axis| items[axis as usize]).collect()
}

/// The order that undoes `order`.
pub fn inverse(order: &[i64]) -> Vec<i64> {
    let mut axes: Vec<i64> = (0..order.len() as i64).collect();
    axes.sort_by_key(|&axis| order[axis as usize]);
    axes
}

/// The one order that does what `first` and then `second` do.
pub fn compose(first: &[i64], second: &[i64]) -> Vec<i64> {
    pick(first, second)
}

/// Whether transposing `shape` moves only axes of size 1, so that a reshape does the same.
pub fn is_reshape(order: &[i64], shape: &[i64]) -> bool {
    order.iter().filter(|&&axis| shape[axis as usize] != 1).is_sorted()
}
