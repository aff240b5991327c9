//! The integers that are known while a graph is being imported, in whole or in part. Shapes are computed from them.

use relit_ir::verify::verify_op;
use relit_ir::{Attr, DYNAMIC, Dense, Ir, Map, NamedAttr, Op, Type, Value};
use relit_tensorflow_dialects::tf;
use relit_tensorflow_dialects::tf::shapes::{Facts, MAX_RANK, unknown_elements};

/// Stands for an unknown size among known ones, so that the kernels that only move elements can carry it along.
const HOLE: i64 = i32::MIN as i64;

#[derive(Default)]
pub struct Known {
    whole: Map<Value, Attr>,
    with_holes: Map<Value, Attr>,
}

fn is_small(ty: Type) -> bool {
    ty.element_count().is_some_and(|count| count <= 2 * MAX_RANK as i64)
}

fn is_size(ty: Type) -> bool {
    ty.element().is_int(32) || ty.element().is_int(64)
}

impl Known {
    /// Notes what `op` computes as the values of `outputs`, by which its users know its results.
    pub fn learn(&mut self, op: Op, outputs: &[Value], ir: &Ir) {
        if let Some(constant) = op.constant(ir) {
            self.whole.insert(outputs[0], constant);
        } else if !outputs.iter().all(|output| is_small(output.ty(ir))) || outputs.is_empty() || !op.is_effect_free(ir)
        {
        } else if let Some(constants) = self.compute(op, ir) {
            self.whole.extend(outputs.iter().copied().zip(constants));
        } else if let Some(sizes) = self.compute_sizes(op, ir) {
            let has_holes = sizes.as_dense().is_some_and(|sizes| sizes.i64s().any(|size| size == HOLE));
            if has_holes { &mut self.with_holes } else { &mut self.whole }.insert(outputs[0], sizes);
        }
    }

    fn compute(&self, op: Op, ir: &Ir) -> Option<Vec<Attr>> {
        let constant = |operand: &Value| self.whole.get(operand).copied().filter(|_| is_small(operand.ty(ir)));
        let operands: Vec<Attr> = op.operands(ir).iter().map(constant).collect::<Option<_>>()?;
        let may_run =
            !operands.is_empty() && !op.is::<tf::NoConstantFold>(ir) && !op.is::<tf::PlaceholderWithDefault>(ir);
        let is_call = op.attrs(ir).iter().any(|attr| attr.value.is_symbol_ref());
        (may_run && !is_call && verify_op(ir, op).is_ok()).then(|| tf::evaluate(op, ir, &operands))?
    }

    /// The result of an op that measures a tensor, or that rearranges sizes of which only some are known.
    fn compute_sizes(&self, op: Op, ir: &Ir) -> Option<Attr> {
        let (ty, operands) = (op.result_type(ir), op.operands(ir));
        let measured = operands.first().filter(|_| is_size(ty))?.ty(ir);
        let list = |sizes: &[i64]| {
            let fits = ty.element_count() == Some(sizes.len() as i64) && sizes.iter().all(|&it| it <= i32::MAX.into());
            fits.then(|| Dense::from_i64s(ty, sizes.iter().map(|&size| size.max(HOLE))).attr())
        };
        let moved = match op.name(ir) {
            "tf.Shape" => return list(measured.shape()?),
            "tf.Rank" => return list(&[measured.rank()? as i64]),
            "tf.Size" => return list(&[measured.element_count()?]),
            "tf.Pack" => operands.len(),
            "tf.ConcatV2" => operands.len() - 1,
            "tf.Cast" | "tf.GatherV2" | "tf.Identity" | "tf.Slice" | "tf.StridedSlice" => 1,
            _ => return None,
        };
        let constant = |(index, &operand): (usize, &Value)| {
            let ty = operand.ty(ir);
            let partial = || self.with_holes.get(&operand).copied().unwrap_or(Dense::from_i64s(ty, [HOLE]).attr());
            self.whole.get(&operand).copied().or_else(|| (index < moved && is_size(ty) && is_small(ty)).then(partial))
        };
        let constants: Vec<Attr> = operands.iter().enumerate().map(constant).collect::<Option<_>>()?;
        verify_op(ir, op).ok()?;
        tf::evaluate(op, ir, &constants)?.pop()
    }
}

/// What a shape rule may know about one node.
pub struct NodeFacts<'a> {
    pub known: &'a Known,
    pub attrs: &'a [NamedAttr],
}

impl Facts for NodeFacts<'_> {
    fn constant(&self, value: Value, _: &Ir) -> Option<Attr> {
        self.known.whole.get(&value).copied()
    }

    fn attr(&self, _: Op, name: &str, _: &Ir) -> Option<Attr> {
        NamedAttr::find(self.attrs, name)
    }

    fn known_elements(&self, value: Value, ir: &Ir) -> Option<Vec<i64>> {
        match self.known.with_holes.get(&value).and_then(|sizes| sizes.as_dense()) {
            Some(sizes) => Some(sizes.i64s().map(|size| if size == HOLE { DYNAMIC } else { size }).collect()),
            None => unknown_elements(value.ty(ir)),
        }
    }
}
