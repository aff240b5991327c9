//! The ops that compute: elementwise ones and reductions.

use relit_codegen_dialects::linalg::{self, Generic, IteratorType};
use relit_core_dialects::shaped::shape_of;
use relit_core_dialects::{arith, tensor};
use relit_hlo::{stablehlo, twins};
use relit_ir::{AffineExpr, AffineMap};
use relit_rewrite::insert_or_fold;
use relit_rewrite::prelude::*;

use crate::scalars;

patterns! {
    pub static PATTERNS = [elementwise, reduce];
}

pub fn index(ir: &mut Ir, number: i64) -> Value {
    arith::Constant::int(ir, Type::index(), number)
}

pub fn size_of(ir: &mut Ir, tensor: Value, axis: i64) -> Value {
    let axis = index(ir, axis);
    insert_or_fold(ir, tensor::Dim::of(tensor, axis))
}

/// A tensor of type `ty` to fill. `size` gives each dynamic size by its axis.
pub fn empty(ir: &mut Ir, ty: Type, size: &dyn Fn(&mut Ir, i64) -> Value) -> Value {
    let dynamic = (0..).zip(ty.shape().unwrap_or_default()).filter(|&(_, &size)| size == DYNAMIC);
    let sizes: Vec<Value> = dynamic.map(|(axis, _)| size(ir, axis)).collect();
    tensor::Empty::new(sizes).result(ty).value(ir)
}

/// The map from `rank` loops to these of them.
pub fn picking(rank: usize, loops: impl IntoIterator<Item = i64>) -> AffineMap {
    AffineMap {
        dims: rank as u32,
        symbols: 0,
        results: loops.into_iter().map(|at| AffineExpr::dim(at as u32)).collect(),
    }
}

pub type Body<'a> = dyn FnMut(&mut Ir, &[Value]) -> Result<Vec<Value>, Failure> + 'a;

/// A `linalg.generic` whose body yields what `body` makes of its arguments.
fn generic(
    ir: &mut Ir,
    [inputs, outputs]: [&[Value]; 2],
    maps: Vec<AffineMap>,
    loops: &[IteratorType],
    body: &mut Body,
) -> Result<Vec<Value>, Failure> {
    let op = Generic::of(ir, inputs, outputs, maps, loops).insert(ir);
    let elements: Vec<Type> = op.operand_types(ir).into_iter().map(Type::element).collect();
    let block = ir.add_block(op.region(ir), &elements);
    ir.at(Place::End(block), |ir| {
        let results = body(ir, &Vec::from(block.args(ir)))?;
        linalg::Yield::new(results).insert(ir);
        Ok(op.results(ir).to_vec())
    })
}

/// `output`, with each element made by `body` from those of `inputs` that their maps pick.
pub fn fill(ir: &mut Ir, output: Value, inputs: Vec<(Value, AffineMap)>, body: &mut Body) -> Result<Value, Failure> {
    let rank = shape_of(output, ir).len();
    let (inputs, mut maps): (Vec<Value>, Vec<AffineMap>) = inputs.into_iter().unzip();
    maps.push(AffineMap::identity(rank as u32));
    let body: &mut Body = &mut |ir, args| body(ir, &args[..inputs.len()]);
    Ok(generic(ir, [&inputs, &[output]], maps, &vec![IteratorType::Parallel; rank], body)?[0])
}

/// The body that yields its inputs.
pub fn copying(_: &mut Ir, inputs: &[Value]) -> Result<Vec<Value>, Failure> {
    Ok(inputs.to_vec())
}

/// An operand without dimensions, as `select` and `clamp` may have, is the same for every element.
fn elementwise(op: Op, ir: &mut Ir) -> Attempt {
    require(scalars::is_elementwise(op, ir))?;
    let (ty, operands) = (op.result_type(ir), op.operands(ir).to_vec());
    let rank = ty.rank()?;
    let shaped = *operands.iter().find(|operand| operand.ty(ir).rank() == Some(rank))?;
    let output = empty(ir, ty, &|ir, axis| size_of(ir, shaped, axis));
    let inputs =
        operands.iter().map(|&operand| (operand, picking(rank, 0..shape_of(operand, ir).len() as i64))).collect();
    let result = fill(ir, output, inputs, &mut |ir, elements| Ok(vec![scalars::compute(op, elements, ir)?]));
    Some(result.map(|result| _ = ir.replace(op, [result])))
}

/// Each output starts full of its initial value, and takes in the elements of its input in order.
fn reduce(op: Op, ir: &mut Ir) -> Attempt {
    let op = twins::cast::<stablehlo::Reduce>(op, ir)?;
    Some(reduction(op, ir).map(|results| _ = ir.replace(op, results)))
}

fn reduction(op: stablehlo::Reduce, ir: &mut Ir) -> Result<Vec<Value>, Failure> {
    let (inputs, reduced, body) = (op.inputs(ir).to_vec(), op.dimensions(ir), op.body(ir));
    let rank = shape_of(inputs[0], ir).len();
    let kept: Vec<i64> = (0..rank as i64).filter(|axis| !reduced.contains(axis)).collect();
    let mut outputs = Vec::new();
    for (initial, ty) in op.init_values(ir).to_vec().into_iter().zip(op.result_types(ir)) {
        let output = empty(ir, ty, &|ir, axis| size_of(ir, inputs[0], kept[axis as usize]));
        let body: &mut Body = &mut |ir, elements| Ok(vec![scalars::convert(elements[0], ty.element(), ir)?]);
        outputs.push(fill(ir, output, vec![(initial, picking(kept.len(), []))], body)?);
    }
    let maps = [vec![AffineMap::identity(rank as u32); inputs.len()], vec![picking(rank, kept.clone()); inputs.len()]]
        .concat();
    let kind = |axis| if kept.contains(&axis) { IteratorType::Parallel } else { IteratorType::Reduction };
    let loops: Vec<IteratorType> = (0..rank as i64).map(kind).collect();
    generic(ir, [&inputs, &outputs], maps, &loops, &mut |ir, args| {
        let (elements, totals) = args.split_at(inputs.len());
        run_on_scalars(body, &[totals, elements].concat(), ir)
    })
}

/// What a region of ops on tensors without dimensions returns for these numbers.
fn run_on_scalars(region: Region, args: &[Value], ir: &mut Ir) -> Result<Vec<Value>, Failure> {
    let mut known: Map<Value, Value> = Map::new();
    for (own, &given) in region.args(ir).to_vec().into_iter().zip(args) {
        known.insert(own, scalars::convert(given, own.ty(ir).element(), ir)?);
    }
    for op in region.ops(ir).collect::<Vec<_>>() {
        let is_on_scalars = op.operands(ir).iter().chain(op.results(ir)).all(|value| value.ty(ir).rank() == Some(0));
        let splat = op.constant(ir).and_then(Attr::as_dense).and_then(Dense::splat_value);
        if !is_on_scalars || !(op.has(ir, Flags::TERMINATOR) || splat.is_some() || scalars::is_elementwise(op, ir)) {
            return Err(
                format!("its body has a '{}', which is no elementwise op on single numbers", op.name(ir)).into()
            );
        }
        let scalar = |operand: Value, ir: &mut Ir| {
            known.get(&operand).copied().unwrap_or_else(|| tensor::Extract::of(operand, &[], ir).value(ir))
        };
        let operands: Vec<Value> = op.operands(ir).to_vec().into_iter().map(|operand| scalar(operand, ir)).collect();
        let result = match splat {
            _ if op.has(ir, Flags::TERMINATOR) => return Ok(operands),
            Some(number) => scalars::constant(number, op.result_type(ir).element(), ir),
            None => scalars::compute(op, &operands, ir)?,
        };
        known.insert(op.result(ir), result);
    }
    Err("its body does not return".into())
}
