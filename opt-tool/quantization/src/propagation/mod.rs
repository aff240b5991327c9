//! Spreads quantization parameters over a function, from the values that casts have marked to those that the rules
//! of the ops then settle, and marks these too. Where two rules disagree about a value, it is requantized.
//!
//! Ops are visited last to first, and again when a neighbor learns something. That order decides which of two
//! parameters wins, so it is part of the result.

mod biases;
mod marking;
mod same_scales;

use relit_core_dialects::quant::Quantized;
use relit_ir::OpDef;
use relit_rewrite::prelude::*;

use crate::interfaces::{AffineCoefficient, Bias, FixedOutputRange, Quantizable, SameScales};
use crate::rules::{self, Stated, holds_floats};
use crate::statistics::Stats;
use crate::{Casts, Scheme};

#[derive(Clone, Copy)]
pub struct Propagation {
    pub casts: Casts,
    /// The kind of constant whose contents are measured.
    pub constant: &'static OpDef,
    /// The integers of activations. Weights take 8 bits of the same signedness.
    pub activations: Scheme,
    /// Signed weights get a scale for each channel, where their op allows it.
    pub per_channel: bool,
    /// Measures weights, and gives ops with a fixed output range their parameters.
    pub infers_ranges: bool,
    /// A value without parameters had statistics, and lost them only if those of its neighbors cover its range.
    pub is_calibrated: bool,
    /// The model's own casts say what is quantized, so no output range is fixed.
    pub trusts_casts: bool,
    /// An op that keeps scales does so even where its kernel could rescale.
    pub never_rescales: bool,
}

/// What is known of one value.
#[derive(Default)]
struct State {
    ty: Option<Quantized>,
    /// The IR says so already.
    is_given: bool,
    /// Other parameters that ops need it to have.
    conflicts: Vec<Conflict>,
}

struct Conflict {
    ty: Quantized,
    /// It is the value's own op that yields `ty`.
    is_own: bool,
    /// The operands that need `ty`.
    users: Vec<(Op, usize)>,
}

struct Solver {
    settings: Propagation,
    /// The rules of single ops, if the definitions do not count.
    stated: Option<Map<Op, Stated>>,
    /// Both sides of a cast have one state, which is kept under the quantized value.
    states: Map<Value, State>,
    /// The arguments and results that may be marked.
    values: Vec<Value>,
    /// The constants whose contents give their parameters, and whether an op multiplies by them, with the axis of its
    /// channels.
    weights: Map<Op, Option<Option<usize>>>,
    /// The parameters that ops need their operands to have.
    needs: Vec<(Op, usize, Quantized)>,
    /// For a value without parameters, how many of its uses have not asked for this type.
    undecided: Map<(Value, Type), usize>,
    /// The operands that ops take through casts of their own, unless the value gets parameters after all.
    private: Vec<(Op, usize, Quantized)>,
    pending: Vec<Op>,
    settled: Set<Op>,
}

impl Propagation {
    /// Follows the rules in the definitions of the ops, or else those that are `stated` for single ops.
    pub fn run(self, function: Function, stated: Option<Map<Op, Stated>>, ir: &mut Ir) {
        let mut solver = Solver {
            settings: self,
            stated,
            states: Map::new(),
            values: Vec::new(),
            weights: Map::new(),
            needs: Vec::new(),
            undecided: Map::new(),
            private: Vec::new(),
            pending: Vec::new(),
            settled: Set::new(),
        };
        for op in function.walk::<Op>(ir) {
            if op.def(ir) == self.constant {
                solver.classify_constant(op, ir);
            }
        }
        solver.pending = function.walk::<Op>(ir).into_iter().filter(|&op| solver.takes_part(op, ir)).collect();
        let results = solver.pending.iter().flat_map(|op| op.results(ir));
        solver.values = function.args(ir).iter().chain(results).copied().collect();
        while let Some(op) = solver.pending.pop() {
            if solver.takes_part(op, ir) && solver.settled.insert(op) && !solver.visit(op, ir) {
                solver.settled.remove(&op);
            }
        }
        solver.mark_values(ir);
    }
}

impl Solver {
    fn takes_part(&self, op: Op, ir: &Ir) -> bool {
        let is_foreign = self.stated.is_some() && op.interface::<Quantizable>(ir).is_some() && !op.is::<Stats>(ir);
        op.def(ir) == self.settings.constant
            || rules::is_quantizable(op, ir) && !is_foreign
            || self.same_scales(op, ir).is_some()
    }

    fn same_scales(&self, op: Op, ir: &Ir) -> Option<&'static SameScales> {
        let Some(stated) = &self.stated else { return op.interface(ir) };
        stated.get(&op)?.keeps_scales.then_some(&SameScales::ALWAYS)
    }

    fn biases(&self, op: Op, ir: &Ir) -> Vec<Bias> {
        let Some(stated) = &self.stated else { return rules::biases(op, ir) };
        stated.get(&op).map_or(Vec::new(), |rules| rules.biases.clone())
    }

    fn coefficient(&self, op: Op, ir: &Ir) -> Option<&AffineCoefficient> {
        let Some(stated) = &self.stated else { return op.interface(ir) };
        stated.get(&op)?.coefficient.as_ref()
    }

    /// A constant is weights, unless its user dictates its parameters. Each such user gets a copy of its own.
    fn classify_constant(&mut self, constant: Op, ir: &mut Ir) {
        let value = constant.result(ir);
        let is_undefined = |values: Dense| values.is_empty() || !values.float(0).to_f64().is_finite();
        if !holds_floats(value, ir) || value.dense(ir).is_some_and(is_undefined) {
            return;
        }
        let uses: Vec<_> = value.uses(ir).collect();
        ir.cursor_before(constant);
        for &operand in &uses {
            let (user, index) = (operand.user(ir), operand.index(ir));
            let is_dictated = self.biases(user, ir).iter().any(|bias| bias.operand == index)
                || self.same_scales(user, ir).is_some()
                || self.settings.casts.is_quantize(user, ir);
            if !is_dictated {
                let rule = self.coefficient(user, ir).filter(|rule| rule.operand == index);
                let axis = rule.map(|rule| rule.quantized_dimension);
                let known = self.weights.entry(constant).or_default();
                *known = known.or(axis);
            } else if uses.len() > 1 {
                let copy = ir.clone_op(constant, &mut Mapping::new());
                ir.set_use(operand, copy.result(ir));
            }
        }
    }

    /// The value under which the state of an operand or result is kept.
    fn key(&self, value: Value, ir: &Ir) -> Value {
        let casts = self.settings.casts;
        casts.source(value, ir).or_else(|| casts.only_quantized(value, ir)).unwrap_or(value)
    }

    fn state(&mut self, value: Value, ir: &Ir) -> &mut State {
        let key = self.key(value, ir);
        let ty = Quantized::of(key.ty(ir));
        self.states.entry(key).or_insert(State { ty, is_given: ty.is_some(), conflicts: Vec::new() })
    }

    fn known(&self, value: Value, ir: &Ir) -> Option<Quantized> {
        let key = self.key(value, ir);
        Quantized::of(key.ty(ir)).or_else(|| self.states.get(&key)?.ty)
    }

    fn set_result(&mut self, result: Value, ty: Quantized, ir: &Ir) {
        let state = self.state(result, ir);
        match state.ty {
            Some(old) if old == ty => {}
            Some(_) => state.conflicts.push(Conflict { ty, is_own: true, users: Vec::new() }),
            None => {
                state.ty = Some(ty);
                self.pending.extend(result.users(ir));
            }
        }
    }

    fn set_operand(&mut self, op: Op, index: usize, ty: Quantized, ir: &Ir) {
        let operand = op.operand(ir, index);
        let state = self.state(operand, ir);
        match (state.ty, state.conflicts.iter().position(|conflict| conflict.ty == ty && !conflict.is_own)) {
            (Some(old), _) if old == ty => {}
            (Some(_), Some(at)) => state.conflicts[at].users.push((op, index)),
            (Some(_), None) => state.conflicts.push(Conflict { ty, is_own: false, users: vec![(op, index)] }),
            (None, _) => {
                state.ty = Some(ty);
                self.pending.extend(operand.defining_op(ir));
            }
        }
        self.needs.push((op, index, ty));
    }

    /// Applies the rules of `op`. Returns false if one of them must wait for more to be known.
    fn visit(&mut self, op: Op, ir: &mut Ir) -> bool {
        let Propagation { activations: Scheme { storage, .. }, infers_ranges, trusts_casts, .. } = self.settings;
        if op.def(ir) == self.settings.constant {
            if infers_ranges {
                self.measure_weights(op, ir);
            }
            return true;
        }
        if self.same_scales(op, ir).is_some_and(|rule| !self.share_scales(op, rule, ir)) {
            return false;
        }
        if let Some(range) = op.interface::<FixedOutputRange>(ir).filter(|_| infers_ranges && !trusts_casts) {
            for &result in op.results(ir).iter().filter(|&&result| holds_floats(result, ir)) {
                if let Some(mut ty) = range.quantized(storage.is_signed, storage.width(), result.ty(ir).element()) {
                    if storage.width() == 16
                        && *range == FixedOutputRange::Logistic
                        && upstream_fault!(
                            ir,
                            "logistic-words",
                            "a 16-bit logistic gets a zero point, which LiteRT refuses"
                        )
                    {
                        ty = Quantized::per_tensor(ty.storage(), result.ty(ir).element(), 1.0 / 65536.0, -32768);
                    }
                    self.set_result(result, ty, ir);
                }
            }
        }
        self.biases(op, ir).iter().filter(|bias| self.derive_bias(op, bias, ir).is_none()).count() == 0
    }

    fn measure_weights(&mut self, constant: Op, ir: &Ir) -> Option<()> {
        let (value, rule) = (constant.result(ir), *self.weights.get(&constant)?);
        let values = rules::float_constant(value, ir).filter(|_| self.known(value, ir).is_none())?;
        let Scheme { storage, single_precision } = self.settings.activations;
        let bytes = Scheme::new(8, storage.is_signed).with_single_precision(single_precision);
        let ty = match rule {
            Some(axis) => {
                let axis = axis.filter(|_| storage.is_signed && self.settings.per_channel);
                bytes.narrowed().for_weights(values, axis, storage.is_signed)?
            }
            // Other operands are stored as activations are, and words are symmetric.
            None if storage.width() == 16 => self.settings.activations.narrowed().for_weights(values, None, true)?,
            None => bytes.for_weights(values, None, false)?,
        };
        self.set_result(value, ty, ir);
        Some(())
    }
}
