//! Lowers the ops of a function in order, so that each sees the shapes that those before it turned out to have.
//!
//! A lowering may give up at any point, and need not know all that TOSA forbids. What it has made is verified, and erased
//! again if anything is amiss. A pattern cannot work so, because it must decide before its first change.

use relit_core_dialects::quant::Quantized;
use relit_core_dialects::{func, tensor};

use crate::build::*;
use crate::integer::Kernels;
use crate::sources::control;

/// Makes, at the cursor, what stands for each result of the op.
pub type Lowering = fn(Op, &mut Ir, Kernels) -> Option<Vec<Value>>;

pub struct Driver<'a> {
    /// They are tried in turn.
    pub lowerings: &'a [Lowering],
    pub kernels: Kernels,
    /// The other ops stay as they are.
    pub is_wanted: &'a dyn Fn(Op, &Ir) -> bool,
    /// A composite op that has no lowering is written in simpler ones.
    pub decomposes: bool,
}

impl Driver<'_> {
    pub fn run(&self, function: Function, ir: &mut Ir) -> Verdict {
        self.lower_regions(*function, ir);
        Greedy { top_down: true, ..Greedy::default() }.run(ir, function, None::<Canonicalization>).map(drop)
    }

    fn lower_regions(&self, op: Op, ir: &mut Ir) {
        let blocks: Vec<Block> = op.regions(ir).iter().flat_map(|region| region.blocks(ir)).collect();
        for block in blocks {
            let mut next = block.first_op(ir);
            while let Some(op) = next {
                let previous = op.previous(ir);
                next = op.next(ir);
                if !(self.is_wanted)(op, ir) {
                    self.lower_regions(op, ir);
                } else if !op.regions(ir).is_empty() {
                    control::convert(op, ir);
                    self.lower_regions(op, ir);
                } else if !self.lower(op, ir) && self.decomposes && decompose(op, ir) {
                    next = previous.map_or(block.first_op(ir), |previous| previous.next(ir));
                }
            }
        }
    }

    /// Returns whether the op is gone.
    fn lower(&self, op: Op, ir: &mut Ir) -> bool {
        if !op.operands(ir).iter().chain(op.results(ir)).all(|value| is_numeric(value.ty(ir))) {
            return false;
        }
        ir.before_rewrite(op);
        let operands = op.operands(ir).to_vec();
        let precise: Vec<Value> = operands.iter().map(|&operand| uncast(operand, ir)).collect();
        ir.set_operands(op, precise);
        let Some(results) = self.lowerings.iter().find_map(|&lowering| self.attempt(lowering, op, ir)) else {
            ir.set_operands(op, operands);
            return false;
        };
        for (old, new) in op.results(ir).to_vec().into_iter().zip(results) {
            replace(old, new, ir);
        }
        ir.erase(op);
        ir.after_rewrite(op, Some(concat!(module_path!(), "::lower")));
        true
    }

    fn attempt(&self, lowering: Lowering, op: Op, ir: &mut Ir) -> Option<Vec<Value>> {
        let previous = op.previous(ir);
        ir.cursor_before(op);
        let results = lowering(op, ir, self.kernels);
        let made: Vec<Op> = std::iter::successors(op.previous(ir), |op| op.previous(ir))
            .take_while(|&op| Some(op) != previous)
            .collect();
        let is_sound = |results: &Vec<Value>| {
            let mut pairs = op.results(ir).iter().zip(results);
            results.len() == op.results(ir).len()
                && pairs.all(|(&old, &new)| old.is_unused(ir) || fits(old, new, ir))
                && made.iter().all(|&op| is_valid(op, ir))
        };
        let results = results.filter(is_sound);
        if results.is_none() {
            for op in made {
                ir.erase(op);
            }
        }
        results
    }
}

/// Whether lowerings can make constants like a value of this type, or it stands for an operand that is left out.
fn is_numeric(ty: Type) -> bool {
    let has_numbers = ty.element().as_element().is_some() && !ty.element().is_index();
    ty.is_none() || ty.is_tensor() && (has_numbers || Quantized::of(ty).is_some_and(Quantized::is_uniform))
}

/// The value whose shape a cast only hides.
pub fn uncast(value: Value, ir: &Ir) -> Value {
    let source = ir.producer::<tensor::Cast>(value).map(|cast| cast.source(ir));
    let knows_more = |source: &Value| {
        let Some(known) = shape_of(*source, ir) else { return false };
        shape_of(value, ir).is_none_or(|shape| tosa::shapes::merge(known, shape).is_some_and(|both| both == known))
    };
    source.filter(knows_more).unwrap_or(value)
}

fn is_valid(op: Op, ir: &Ir) -> bool {
    let has_ranks = op.results(ir).iter().all(|result| !result.ty(ir).is_tensor() || result.ty(ir).rank().is_some());
    (has_ranks || op.is::<tosa::Custom>(ir)) && relit_ir::verify::verify_op(ir, op).is_ok()
}

fn fits(old: Value, new: Value, ir: &Ir) -> bool {
    let is_only_returned = || old.users(ir).all(|user| user.is::<func::Return>(ir));
    element_of(old, ir) == element_of(new, ir)
        && (relit_ir::have_compatible_shapes(&[old.ty(ir), new.ty(ir)])
            || is_only_returned()
                && upstream_fault!(
                    ir,
                    "tosa-misdeclared-result",
                    "a function whose result has a wrong shape gets another type"
                ))
}

/// TOSA's ops take the new value as it is. All others keep seeing the type that they had.
fn replace(old: Value, new: Value, ir: &mut Ir) {
    let (declared, made) = (old.ty(ir), new.ty(ir));
    if old.is_unused(ir) || declared == made {
        return ir.replace_all_uses(old, new);
    }
    if !relit_ir::have_compatible_shapes(&[declared, made]) {
        let function = old.users(ir).next().and_then(|user| user.enclosing::<Function>(ir));
        ir.replace_all_uses(old, new);
        return function.into_iter().for_each(|function| function.update_signature(ir));
    }
    let known =
        declared.shape().zip(made.shape()).and_then(|(a, b)| tosa::shapes::merge(a, b)).map(|it| made.with_shape(&it));
    let new = match known.filter(|&known| known != made) {
        Some(known) => tosa::Identity::new(new).result(known).value(ir),
        None => new,
    };
    ir.replace_uses_if(old, new, |operand, ir| operand.user(ir).dialect_name(ir) == "tosa");
    let hidden = if new.ty(ir) == declared { new } else { tensor::Cast::new(new).result(declared).value(ir) };
    ir.replace_all_uses(old, hidden);
}

/// Writes one of TensorFlow's composite ops in simpler ones. Returns whether it did.
fn decompose(op: Op, ir: &mut Ir) -> bool {
    let mut patterns = (relit_tf_lowering::composite::patterns(), &relit_tf_lowering::einsum::PATTERNS);
    matches!(patterns.rewrite(op, ir, None), Some(Ok(())))
}
