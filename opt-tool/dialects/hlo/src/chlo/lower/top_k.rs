//! `top_k` sorts the elements together with their indices, and keeps the first `k`.

use super::*;
use crate::rules::prelude::dims;
use crate::stablehlo::{
    Compare, ComparisonDirection, ComparisonType, Concatenate, Constant, DynamicIota, GetDimensionSize, Iota, Kit,
    RealDynamicSlice, Return, Slice, Sort,
};

pub fn lower(op: chlo::TopK, ir: &mut Ir) -> Rewrite {
    let (operand, k, types) = (op.operand(ir), op.k(ir), op.result_types(ir));
    let (shape, index_type) = (dims(operand.ty(ir)), operand.ty(ir).with_element(Type::i32()));
    let last = shape.len().checked_sub(1).filter(|_| is_ranked(*op, ir))?;
    let (zeros, ones) = (vec![0; shape.len()], vec![1; shape.len()]);

    if index_type.has_static_shape() {
        let indices = Iota::new().iota_dimension(last as i64).result(index_type).value(ir);
        let limits = [&shape[..last], &[k]].concat();
        let slice = |whole| Slice::new(whole).start_indices(&zeros).limit_indices(&limits).strides(&ones);
        let results = sort(operand, indices, ir).into_iter().zip(types);
        let results: Vec<_> = results.map(|(whole, ty)| slice(whole).result(ty).value(ir)).collect();
        return ir.replace(op, results);
    }

    let mut sizes = Vec::new();
    for axis in 0..shape.len() {
        let size = GetDimensionSize::new(operand).dimension(axis as i64).value(ir);
        sizes.push(Kit::reshape(ir, size, &[1]));
    }
    let all = Concatenate::new(&sizes).dimension(0).value(ir);
    let k = Constant::scalar(ir, Type::i32(), k as f64);
    sizes[last] = Kit::reshape(ir, k, &[1]);
    let kept = Concatenate::new(&sizes).dimension(0).value(ir);
    let indices = DynamicIota::new(all).iota_dimension(last as i64).result(index_type).value(ir);
    let results = sort(operand, indices, ir).into_iter().zip(types);
    let starts = Constant::i64s(ir, &zeros);
    let limits = stablehlo::Convert::new(kept).result(starts.ty(ir)).value(ir);
    let strides = Constant::i64s(ir, &ones);
    let results: Vec<_> =
        results.map(|(whole, ty)| RealDynamicSlice::new(whole, starts, limits, strides).result(ty).value(ir)).collect();
    ir.replace(op, results)
}

/// Both, in the descending order of `keys` along the last axis.
fn sort(keys: Value, indices: Value, ir: &mut Ir) -> Vec<Value> {
    let [key, index] = [keys, indices].map(|value| Type::tensor(&[], value.ty(ir).element()));
    let axis = dims(keys.ty(ir)).len() as i64 - 1;
    let sort = Sort::new([keys, indices]).dimension(axis).is_stable(true).insert(ir);
    let body = ir.add_block(sort.comparator(ir), &[key, key, index, index]);
    ir.at(Place::End(body), |ir| {
        let order = key.element().is_float().then_some(ComparisonType::Totalorder);
        let compare = Compare::new(body.arg(ir, 0), body.arg(ir, 1)).comparison_direction(ComparisonDirection::Gt);
        let is_before = compare.given(order, |compare, order| compare.compare_type(order)).value(ir);
        Return::new([is_before]).insert(ir);
    });
    sort.results(ir).to_vec()
}
