//! The ops that cast between floats and quantized values.

use relit_core_dialects::quant::Quantized;
use relit_ir::OpDef;
use relit_rewrite::prelude::*;

use crate::statistics::Stats;

/// Marks a quantize op that a pass added, and that may go again if no quantized op comes to use it.
pub const VOLATILE: &str = "volatile";

/// A dialect's quantize and dequantize ops. Each has one operand and one result.
#[derive(Clone, Copy)]
pub struct Casts {
    pub quantize: &'static OpDef,
    pub dequantize: &'static OpDef,
    /// The attribute in which the quantize op repeats its result type, if it does.
    pub type_attr: Option<&'static str>,
    /// The statistics that become these casts.
    pub stats: &'static OpDef,
}

impl Casts {
    pub fn stats(self, op: Op, ir: &Ir) -> Option<Stats> {
        op.cast(ir).filter(|_| op.def(ir) == self.stats)
    }

    /// The statistics that `value` has just passed through.
    pub fn stats_before(self, value: Value, ir: &Ir) -> Option<Stats> {
        self.stats(value.defining_op(ir)?, ir)
    }

    pub fn is_quantize(self, op: Op, ir: &Ir) -> bool {
        op.def(ir) == self.quantize
    }

    pub fn is_dequantize(self, op: Op, ir: &Ir) -> bool {
        op.def(ir) == self.dequantize
    }

    /// What `value` is quantized to, if that is its only use.
    pub fn only_quantized(self, value: Value, ir: &Ir) -> Option<Value> {
        value.only_user(ir).filter(|&user| self.is_quantize(user, ir)).map(|user| user.result(ir))
    }

    /// The quantized value that `value` is dequantized from. A cast of `f16` has none.
    pub fn source(self, value: Value, ir: &Ir) -> Option<Value> {
        let source = value.defining_op(ir).filter(|&op| self.is_dequantize(op, ir))?.operand(ir, 0);
        Quantized::of(source.ty(ir)).map(|_| source)
    }

    /// The parameters of what `value` is dequantized from.
    pub fn source_type(self, value: Value, ir: &Ir) -> Option<Quantized> {
        Quantized::of(self.source(value, ir)?.ty(ir))
    }

    /// Describes the op that casts a float or quantized `value` to the container type `ty`.
    pub fn quantize(self, value: Value, ty: Type) -> NewOp {
        let op = NewOp::new(self.quantize).operand(value).result(ty);
        match self.type_attr {
            Some(name) => op.attr(name, ty),
            None => op,
        }
    }

    /// Describes the op that casts `value` to the container of floats `ty`.
    pub fn dequantize(self, value: Value, ty: Type) -> NewOp {
        NewOp::new(self.dequantize).operand(value).result(ty)
    }

    /// Quantizes and dequantizes `value` at the cursor. `marker` is a unit attribute for the first op.
    pub fn round_trip(self, ir: &mut Ir, value: Value, ty: Quantized, marker: Option<&str>) -> Value {
        let floats = value.ty(ir);
        let quantize = self.quantize(value, floats.with_element(ty.ty()));
        let quantized = marker.iter().fold(quantize, |op, name| op.annotate(name, Attr::unit())).value(ir);
        self.dequantize(quantized, floats).value(ir)
    }

    /// Makes all users of `value` take it through a [round trip](Casts::round_trip) at the cursor.
    pub fn mark(self, ir: &mut Ir, value: Value, ty: Quantized, marker: Option<&str>) -> Rewrite {
        let marked = self.round_trip(ir, value, ty, marker);
        let quantize = self.source(marked, ir)?.defining_op(ir)?;
        ir.replace_all_uses(value, marked);
        ir.set_operand(quantize, 0, value);
        Some(())
    }

    /// Requantizes an operand that is marked with other parameters than `ty`, for this op alone.
    pub fn requantize_operand(self, ir: &mut Ir, op: Op, index: usize, ty: Quantized) -> Rewrite {
        let operand = op.operand(ir, index);
        require(self.source_type(operand, ir)? != ty)?;
        let (source, floats) = (self.source(operand, ir)?, operand.ty(ir));
        ir.cursor_before(op);
        let requantized = self.quantize(source, floats.with_element(ty.ty())).value(ir);
        let marked = self.dequantize(requantized, floats).value(ir);
        ir.set_operand(op, index, marked);
        Some(())
    }

    /// Makes `op` compute in floats: its quantized operands are dequantized before it, and its results quantized after.
    pub fn surround(self, ir: &mut Ir, op: Op) {
        ir.cursor_before(op);
        for operand in op.operand_uses(ir) {
            let Some(ty) = Quantized::to_expressed_type(operand.value(ir).ty(ir)) else { continue };
            let floats = self.dequantize(operand.value(ir), ty).value(ir);
            ir.set_use(operand, floats);
        }
        ir.cursor_after(op);
        for result in op.results(ir).to_vec() {
            let Some(floats) = Quantized::to_expressed_type(result.ty(ir)) else { continue };
            let cast = self.quantize(result, result.ty(ir)).insert(ir);
            ir.replace_uses_if(result, cast.result(ir), |operand, ir| operand.user(ir) != cast);
            ir.set_type(result, floats);
        }
    }

    /// Puts the cursor where `value` first exists, with the location of the op that makes it.
    pub fn cursor_after(ir: &mut Ir, value: Value) {
        if let Some(op) = value.defining_op(ir) {
            ir.cursor_after(op);
        } else if let Some(block) = value.argument_of(ir) {
            ir.set_cursor(Place::Start(block));
            ir.set_cursor_location(Location::unknown());
        }
    }
}

/// A copy of `op` at the cursor, with other operands and result types.
pub fn retyped(ir: &mut Ir, op: Op, operands: &[Value], types: &[Type]) -> Op {
    let copy = ir.clone_op(op, &mut Mapping::new());
    ir.set_operands(copy, operands);
    copy.results(ir).to_vec().into_iter().zip(types).for_each(|(result, &ty)| ir.set_type(result, ty));
    copy
}
