//! The values that are known without running the graph, in whole or in part. Most shapes are computed from such.

use relit_rewrite::prelude::*;
use relit_rewrite::{Outcome, fold_with};
use relit_tensorflow_dialects::tf::shapes::{Facts, MAX_RANK, unknown_elements};
use relit_tensorflow_dialects::{tf, tf_executor};

use super::Inference;
use super::retype::is_cast_back;

#[derive(Default)]
pub struct Constants {
    whole: Map<Value, Attr>,
    /// Vectors of integers, with [`DYNAMIC`] for the unknown ones. As in TensorFlow, these do not pass through
    /// identities, islands and calls.
    partial: Map<Value, Vec<i64>>,
}

impl Facts for Constants {
    fn constant(&self, value: Value, ir: &Ir) -> Option<Attr> {
        value.constant(ir).or_else(|| self.whole.get(&value).copied())
    }

    /// As in TensorFlow, a rule knows nothing if the op leaves out an attribute that it needs, default or not.
    fn attr(&self, op: Op, name: &str, ir: &Ir) -> Option<Attr> {
        op.attr(ir, name)
    }

    fn known_elements(&self, value: Value, ir: &Ir) -> Option<Vec<i64>> {
        self.partial.get(&value).cloned().or_else(|| unknown_elements(value.ty(ir)))
    }
}

impl Constants {
    /// The elements of a vector that is joined or picked from. As in TensorFlow, those that folding gave do not count.
    fn source_elements(&self, value: Value, ir: &Ir) -> Option<Vec<i64>> {
        value.constant(ir).and_then(|_| self.ints(value, ir)).or_else(|| self.known_elements(value, ir))
    }

    /// Notes that `to` is `from`. Returns whether that gives it a value for the first time.
    pub fn forward(&mut self, from: Value, to: Value, ir: &Ir) -> bool {
        self.constant(from, ir).is_some_and(|constant| self.whole.insert(to, constant).is_none())
    }

    /// Follows what is known through an op that only passes on, lists or picks values.
    pub fn follow(&mut self, op: Op, ir: &Ir) {
        let is_wrapper = op.is::<tf_executor::Island>(ir) || op.is::<tf_executor::Graph>(ir);
        let passer = if is_wrapper { op.region(ir, 0).terminator(ir) } else { op.is::<tf::Identity>(ir).then_some(op) };
        if let Some(passer) = passer {
            passer.operands(ir).iter().zip(op.results(ir)).for_each(|(&from, &to)| _ = self.forward(from, to, ir));
        } else if let Some(elements) = self.assemble(op, ir).filter(|elements| elements.len() <= MAX_RANK) {
            self.partial.insert(op.result(ir), elements);
        }
    }

    fn assemble(&self, op: Op, ir: &Ir) -> Option<Vec<i64>> {
        let join = |parts: &[Value], rank| {
            let elements = |part: &Value| {
                require(part.ty(ir).rank() == Some(rank) && part.ty(ir).element().is_integer())?;
                if rank == 0 { self.elements(*part, ir) } else { self.source_elements(*part, ir) }
            };
            Some(parts.iter().map(elements).collect::<Option<Vec<_>>>()?.concat())
        };
        let operands = op.operands(ir);
        match op.name(ir) {
            "tf.Shape" => operands[0].ty(ir).shape().map(<[_]>::to_vec),
            "tf.Pack" => join(operands, 0),
            "tf.ConcatV2" => join(operands.split_last()?.1, 1),
            "tf.GatherV2" if operands[1].ty(ir).rank() == Some(1) => {
                let source = join(&operands[..1], 1)?;
                let pick = |index| source.get(usize::try_from(index).ok()?).copied();
                self.ints(operands[1], ir)?.into_iter().map(pick).collect()
            }
            _ => None,
        }
    }
}

impl Inference {
    /// Learns the values and types of the results from what `op` would fold to. The op stays.
    pub(super) fn fold(&mut self, ir: &mut Ir, op: Op) {
        if op.results(ir).first().is_none_or(|first| self.constants.whole.contains_key(first)) {
            return;
        }
        let operands: Vec<_> = op.operands(ir).iter().map(|&operand| self.constants.constant(operand, ir)).collect();
        let Some(Folded::Results(outcomes)) = fold_with(ir, op, &operands) else {
            return self.put_known_operands_last(ir, op);
        };
        for (result, outcome) in op.results(ir).to_vec().into_iter().zip(outcomes) {
            let ty = match outcome {
                Outcome::Value(value) => {
                    self.constants.forward(value, result, ir);
                    Some(value.ty(ir))
                }
                Outcome::Constant(constant) => {
                    self.constants.whole.insert(result, constant);
                    constant.ty()
                }
            };
            // Refining a cast that its users need would only add another.
            if let Some(ty) = ty.filter(|_| !op.is::<tf::Cast>(ir) || !is_cast_back(op, ir)) {
                self.refine(ir, result, ty);
            }
        }
    }

    /// Folding orders the operands of a commutative op so, and here more of them are known than are constants.
    fn put_known_operands_last(&self, ir: &mut Ir, op: Op) {
        let is_known = |&operand: &Value| self.constants.constant(operand, ir).is_some();
        if op.has(ir, Flags::COMMUTATIVE) && !op.operands(ir).iter().is_sorted_by_key(is_known) {
            let mut ordered = op.operands(ir).to_vec();
            ordered.sort_by_key(is_known);
            ir.set_operands(op, ordered);
        }
    }
}
