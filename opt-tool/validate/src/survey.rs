//! What can be told about two versions of a function without running them.

use relit_eval::types::{self, Scaled};
use relit_eval::{Limits, datum_of};
use relit_ir::tensor::{Element, Scalar};
use relit_ir::{FloatFormat, Function, Ir, Op, Set, Type};

/// How many shapes and constants are kept as hints.
const HINTS: usize = 64;
/// A larger constant is data, which says nothing about the inputs that matter.
const SMALL_CONSTANT: usize = 8;

/// Covers the functions and all that they call.
#[derive(Default)]
pub struct Survey {
    /// Static shapes, which dynamic ones are likely to have to match.
    pub shapes: Vec<&'static [i64]>,
    /// The numbers in small constants and float attributes, around which behaviour is likely to change.
    pub numbers: Vec<Scalar>,
    /// The float format with the fewest digits.
    pub coarsest: Option<FloatFormat>,
    /// The quantized element types of each version.
    pub scaled: [Set<Type>; 2],
    /// The steps of running each op once, as far as shapes are static.
    pub steps: u64,
}

impl Survey {
    pub fn of(versions: &[(&Ir, Function)]) -> Survey {
        let mut survey = Survey::default();
        for (side, &(ir, function)) in versions.iter().enumerate() {
            let (mut pending, mut seen) = (vec![*function], Set::from([*function]));
            while let Some(symbol) = pending.pop() {
                symbol.visit_preorder(ir, &mut |op| {
                    survey.add_op(side, op, ir);
                    pending.extend(referenced(op, ir).into_iter().filter(|&callee| seen.insert(callee)));
                    true
                });
            }
        }
        survey
    }

    fn add_op(&mut self, side: usize, op: Op, ir: &Ir) {
        self.steps = self.steps.saturating_add(1);
        let args = op.regions(ir).iter().flat_map(|region| region.args(ir));
        args.chain(op.results(ir)).for_each(|value| self.add_type(side, value.ty(ir)));
        let floats = op.attrs(ir).iter().map(|attr| attr.value).filter(|attr| attr.as_float().is_some());
        for datum in op
            .constant(ir)
            .filter(|constant| constant.splat_or_scalar().is_some() || constant.as_dense().is_some())
            .into_iter()
            .chain(floats)
            .filter_map(datum_of)
        {
            let Ok(tensor) = datum.tensor() else { continue };
            let count = if tensor.len() <= SMALL_CONSTANT { tensor.len() } else { tensor.is_splat().into() };
            tensor.iter().take(count).for_each(|number| add_hint(&mut self.numbers, number));
        }
    }

    fn add_type(&mut self, side: usize, ty: Type) {
        let Some(element) = types::element(ty) else { return };
        if let Some(shape) = ty.static_shape() {
            add_hint(&mut self.shapes, shape);
        }
        let count =
            ty.shape().unwrap_or_default().iter().fold(1u64, |count, &size| count.saturating_mul(size.max(1) as u64));
        self.steps =
            self.steps.saturating_add(count.saturating_mul(element.size() as u64) / Limits::BYTES_PER_STEP as u64);
        if types::interface::<Scaled>(ty).is_some() {
            self.scaled[side].insert(ty.element());
        }
        if let Element::Float(format) = element.part() {
            self.coarsest = self.coarsest.into_iter().chain([format]).min_by_key(|format| format.precision());
        }
    }
}

fn add_hint<T: PartialEq>(hints: &mut Vec<T>, hint: T) {
    if hints.len() < HINTS && !hints.contains(&hint) {
        hints.push(hint);
    }
}

/// The symbols that the attributes of `op` name.
pub fn referenced(op: Op, ir: &Ir) -> Vec<Op> {
    let mut symbols = Vec::new();
    op.for_each_symbol_ref(ir, &mut |reference| symbols.extend(ir.resolve_symbol(op, reference)));
    symbols
}
