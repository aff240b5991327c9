//! The quantized types that TensorFlow's fake quantization stands for.

use relit_core_dialects::quant::Quantized;
use relit_quantization::{Casts, Range, Scheme};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

/// Which integers stand for the levels.
#[derive(Clone, Copy, Default)]
pub struct Levels {
    pub is_signed: bool,
    /// Only as many as the op has levels, rather than all of their type.
    pub are_own: bool,
}

/// Follows each fake quantization that has a constant range with a pair of casts, which stay when it is folded.
pub fn add_casts(root: Op, casts: Casts, levels: Levels, ir: &mut Ir) {
    for op in root.walk::<tf::FakeQuant>(ir) {
        let output = op.outputs(ir);
        if output.has_one_use(ir)
            && casts.only_quantized(output, ir).is_none()
            && let Some(ty) = FakeQuant::of(*op, ir).and_then(|fake| fake.quantized(levels, ir))
        {
            ir.cursor_after(op);
            casts.mark(ir, output, ty, None);
        }
    }
}

/// What a fake quantization with a constant range does.
pub struct FakeQuant {
    pub op: tf::FakeQuant,
    /// One, or one for each index of the last axis.
    pub ranges: Vec<Range>,
    axis: Option<usize>,
}

impl FakeQuant {
    pub fn of(op: Op, ir: &Ir) -> Option<FakeQuant> {
        let common = op.cast::<tf::FakeQuant>(ir)?;
        let (ranges, axis) = if let Some(op) = op.cast::<tf::FakeQuantWithMinMaxVars>(ir) {
            (ranges(op.min(ir), op.max(ir), 1, ir)?, None)
        } else if let Some(op) = op.cast::<tf::FakeQuantWithMinMaxVarsPerChannel>(ir) {
            let axis = op.result_type(ir).rank()?.checked_sub(1)?;
            (ranges(op.min(ir), op.max(ir), op.result_type(ir).dim(axis)?, ir)?, Some(axis))
        } else {
            let op = op.cast::<tf::FakeQuantWithMinMaxArgs>(ir)?;
            (vec![Range { min: op.min(ir), max: op.max(ir) }], None)
        };
        Some(FakeQuant { op: common, ranges, axis })
    }

    pub fn with_range(self, range: Range) -> FakeQuant {
        FakeQuant { ranges: vec![range], axis: None, ..self }
    }

    /// The type of 4, 8 or 16 bits that covers the range.
    pub fn quantized(&self, levels: Levels, ir: &Ir) -> Option<Quantized> {
        let bits = self.op.num_bits(ir);
        let width = [4, 8, 16].into_iter().find(|&width| (2..=i64::from(width)).contains(&bits))?;
        let mut scheme = Scheme::new(width, levels.is_signed);
        if levels.are_own {
            scheme.storage.max = scheme.storage.min + (1 << bits) - 1;
        }
        if self.op.narrow_range(ir) {
            scheme = scheme.narrowed();
        }
        let ranges: Vec<Range> = self.ranges.iter().map(|range| range.widened()).collect();
        scheme.covering(self.op.result_type(ir).element(), &ranges, self.axis)
    }
}

fn ranges(min: Value, max: Value, count: i64, ir: &Ir) -> Option<Vec<Range>> {
    let constant = |end| ir.producer::<tf::Identity>(end).map_or(end, |identity| identity.input(ir)).dense(ir);
    let (least, greatest) = (constant(min)?, constant(max)?);
    require(least.len() == greatest.len() && least.len() as i64 == count)?;
    Some(least.f64s().zip(greatest.f64s()).map(|(min, max)| Range { min, max }).collect())
}
