//! Ops that sort, search and count.

use relit_ir::tensor::MAX_ELEMENTS;

use super::*;

pub fn run(node: Node, inputs: &[Tensor]) -> Output {
    match (node.name, inputs) {
        ("Bucketize", [x]) => {
            let bounds = node.attr::<Vec<f64>>("boundaries").filter(|bounds| bounds.is_sorted())?;
            let bucket = |key: f64| bounds.partition_point(|&bound| bound <= key) as i64;
            Tensor::from_i64s(x.shape(), node.element()?, keys(x)?.into_iter().map(bucket))
        }
        ("LowerBound" | "UpperBound", [sorted, x]) if !sorted.is_empty() && !x.is_empty() => {
            let (&[rows, width], &[queries, count]) = (sorted.shape(), x.shape()) else { return None };
            let (bounds, values) = (keys(sorted)?, keys(x).filter(|_| rows == queries)?);
            let is_upper = node.name == "UpperBound";
            let places = bounds.chunks(width as usize).zip(values.chunks(count as usize)).flat_map(|(row, values)| {
                values.iter().map(move |key| row.partition_point(|it| it < key || is_upper && it == key) as i64)
            });
            let are_sorted = bounds.chunks(width as usize).all(|row| row.is_sorted());
            Tensor::from_i64s(x.shape(), node.element()?, places).filter(|_| are_sorted)
        }
        _ => None,
    }
}

/// The ops with several results.
pub fn several(node: Node, inputs: &[Tensor]) -> Option<Vec<Tensor<'static>>> {
    match (node.name, inputs) {
        ("ListDiff", [x, y]) => {
            let removed: Set<i64> = y.to_i64s()?.into_iter().collect();
            let (kept, positions): (Vec<i64>, Vec<i64>) =
                x.to_i64s()?.into_iter().zip(0..).filter(|(value, _)| !removed.contains(value)).unzip();
            Some(vec![node.vector(&kept)?, Tensor::from_i64s(&[kept.len() as i64], index_element(node)?, positions)?])
        }
        ("TopKV2", [x, count]) if node.flag("sorted") => largest(node, x, int(count)?),
        ("Unique", [x]) if x.rank() == 1 => unique(node, x),
        _ => None,
    }
}

/// The element kind of the second result, which holds positions.
fn index_element(node: Node) -> Option<Element> {
    node.op.results(node.ir).get(1)?.ty(node.ir).element().as_element()
}

/// Numbers that compare as the elements do, with one zero. `None` if some element has no such number.
fn keys(x: &Tensor) -> Option<Vec<f64>> {
    const EXACT_INTEGERS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let is_float = matches!(x.element(), Element::Float(_));
    let is_exact = |key: &f64| if is_float { !key.is_nan() } else { key.abs() < EXACT_INTEGERS };
    require(x.len() <= MAX_ELEMENTS && !x.element().is_complex())?;
    x.iter().map(|value| Some(value.to_f64() + 0.0).filter(is_exact)).collect()
}

/// The `count` largest elements of each row in order, and their positions. Of equal ones the earlier comes first.
fn largest(node: Node, x: &Tensor, count: i64) -> Option<Vec<Tensor<'static>>> {
    let (&width, batch) = x.shape().split_last().filter(|&(&width, _)| width > 0 && (0..=width).contains(&count))?;
    let best_of = |row: &[f64]| {
        let mut order: Vec<i64> = (0..width).collect();
        order.sort_by(|&a, &b| row[b as usize].total_cmp(&row[a as usize]));
        order.into_iter().take(count as usize)
    };
    let (keys, shape) = (keys(x)?, [batch, &[count]].concat());
    let positions = Tensor::from_i64s(&shape, index_element(node)?, keys.chunks(width as usize).flat_map(best_of))?;
    Some(vec![x.gather(&positions, batch.len(), batch.len())?, positions])
}

/// The distinct elements in the order in which they first appear, and where each element is among them.
fn unique(node: Node, x: &Tensor) -> Option<Vec<Tensor<'static>>> {
    let (mut places, mut firsts) = (Map::new(), Vec::new());
    let place = |(position, key): (i64, f64)| {
        *places.entry(key.to_bits()).or_insert_with(|| {
            firsts.push(position);
            firsts.len() as i64 - 1
        })
    };
    let indices = Tensor::from_i64s(x.shape(), index_element(node)?, (0..).zip(keys(x)?).map(place))?;
    Some(vec![rows(x, &firsts)?, indices])
}
