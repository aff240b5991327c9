//! Turns TensorFlow's ops into TFLite's. An op stays as it is unless all that it would become is legal.

mod arrays;
mod broadcasts;
mod layers;
mod math;
mod quantization;
mod recurrent;

use relit_core_dialects::func::Func;
use relit_ir::OpDef;
use relit_ir::verify::verify_op;
use relit_rewrite::apply_fold;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;
use relit_tf_lowering::composite;
use relit_tf_lowering::fake_quant::FakeQuant;
use relit_tflite_dialects::tfl::{self, runtime};

pub static PASS: Pass<Options> = pass!("tfl-legalize-tf", "Turn TensorFlow's ops into TFLite's", run);

options! {
    pub struct Options {
        /// Make only ops that the runtime has a kernel for
        run_tfl_runtime_verification: bool = true,
        /// Keep tf.Assert
        preserve_assert_op: bool,
    }
}

patterns! {
    static DIRECT = [
        ..arrays::PATTERNS,
        ..layers::PATTERNS,
        ..math::PATTERNS,
        ..quantization::PATTERNS,
        ..recurrent::PATTERNS,
    ];
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut legalizer = Legalizer { needs_kernels: cx.run_tfl_runtime_verification, under_way: Vec::new() };
    for op in function.walk_preorder::<Op>(ir) {
        if op.is::<tf::Assert>(ir) && !cx.preserve_assert_op {
            ir.erase(op);
        } else if tf::is_tf_op(op, ir) && op.regions(ir).is_empty() && !op.has(ir, Flags::TERMINATOR) {
            legalizer.legalize(op, ir);
        }
    }
    Ok(())
}

/// The ways to get rid of an op, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Fold,
    Direct,
    /// With operands of one shape, for kernels that broadcast only a few dimensions.
    Broadcast,
    /// Through simpler ops of TensorFlow.
    Lower,
}

impl Way {
    fn apply(self, op: Op, ir: &mut Ir) -> bool {
        let outcome = match self {
            Way::Fold => return !op.is::<tf::Const>(ir) && apply_fold(ir, op),
            Way::Direct => (&DIRECT).rewrite(op, ir, None),
            Way::Broadcast => (&broadcasts::PATTERNS).rewrite(op, ir, None),
            // It may yet get a constant range, and then become casts.
            Way::Lower if op.is::<tf::FakeQuant>(ir) && FakeQuant::of(op, ir).is_none() => None,
            Way::Lower => composite::patterns().rewrite(op, ir, None),
        };
        matches!(outcome, Some(Ok(())))
    }
}

struct Legalizer {
    needs_kernels: bool,
    /// No way is tried within itself for one kind of op, so that lowerings cannot go in circles.
    under_way: Vec<(&'static OpDef, Way)>,
}

impl Legalizer {
    /// Whether `op` is legal, or has been replaced by ops that are.
    fn legalize(&mut self, op: Op, ir: &mut Ir) -> bool {
        if !tf::is_tf_op(op, ir) {
            return verify_op(ir, op).is_ok() && (!self.needs_kernels || runtime::verify(op, ir).is_ok());
        }
        [Way::Fold, Way::Direct, Way::Broadcast, Way::Lower].into_iter().any(|way| {
            let step = (op.def(ir), way);
            if self.under_way.contains(&step) {
                return false;
            }
            self.under_way.push(step);
            let succeeded = self.attempt(op, way, ir);
            self.under_way.pop();
            succeeded
        })
    }

    /// Works on a copy of `op`, so that a failure leaves no trace.
    fn attempt(&mut self, op: Op, way: Way, ir: &mut Ir) -> bool {
        let start = op.previous(ir);
        let made = |end: Op, ir: &Ir| -> Vec<Op> {
            let earlier = std::iter::successors(end.previous(ir), |op| op.previous(ir));
            earlier.take_while(|&op| Some(op) != start).collect()
        };
        ir.cursor_before(op);
        let copy = ir.clone_op(op, &mut Mapping::new());
        let used: Vec<Value> = op.results(ir).iter().copied().filter(|result| !result.is_unused(ir)).collect();
        let held: Vec<Value> = used.iter().map(|result| copy.results(ir)[result.index(ir)]).collect();
        let outcome = tfl::Yield::new(held).insert(ir);
        ir.cursor_before(copy);
        let succeeded = way.apply(copy, ir)
            && made(*outcome, ir).into_iter().rev().all(|new| self.legalize(new, ir))
            && outcome.operand_types(ir) == ir.types_of(&used);
        if succeeded {
            for (old, new) in used.into_iter().zip(outcome.values(ir).to_vec()) {
                ir.replace_all_uses(old, new);
            }
            ir.erase(outcome);
            ir.erase(op);
        } else {
            made(op, ir).into_iter().for_each(|new| _ = ir.erase(new));
        }
        succeeded
    }
}

/// Indices as `i32`, which is all that most kernels take.
pub(crate) fn narrow(ir: &mut Ir, indices: Value) -> Value {
    let ty = indices.ty(ir).with_element(Type::i32());
    if ty == indices.ty(ir) { indices } else { tf::cast(ir, indices, ty) }
}

/// The same for numbers that may lie far outside the tensor, as the largest `i64` does for "to the end".
fn bound(ir: &mut Ir, numbers: Value) -> Value {
    let clamped = tfl::within_i32(ir, numbers);
    narrow(ir, clamped)
}
