//! The part of `--tfl-prepare-quantize` that marks arguments with the ranges that its options give.

use relit_core_dialects::quant::Quantized;
use relit_ir::Severity;
use relit_quantization::rules::holds_floats;
use relit_quantization::{Range, Scheme};
use relit_rewrite::prelude::*;

use super::CASTS;
use super::prepare::Options;

fn is_unmarked_input(argument: Value, ir: &Ir) -> bool {
    holds_floats(argument, ir) && CASTS.only_quantized(argument, ir).is_none()
}

/// The ranges that the options give to arguments. `None`, with a warning, if `main` lacks some that it needs.
pub(super) fn given(function: Function, options: &Options, ir: &Ir) -> Result<Option<Vec<Option<Range>>>, Diagnostic> {
    let (name, arguments) = (function.sym_name(ir), function.args(ir));
    if name != "main" {
        let is_listed = options.quantize_allowlist.iter().any(|it| it == name.as_str());
        return Ok(Some(vec![is_listed.then_some(Range { min: 0.0, max: 255.0 }); arguments.len()]));
    }
    let read = |text: &str| match text.split_once('|')? {
        ("", _) | (_, "") => Some(None),
        (min, max) => Some(Some(Range { min: min.parse().ok()?, max: max.parse().ok()? })),
    };
    let texts = options.input_ranges.split_terminator(',');
    let ranges: Option<Vec<_>> = texts.map(read).collect();
    let ranges = ranges.ok_or_else(|| Diagnostic::error(function.location(ir), "each input range must be MIN|MAX"))?;
    if ranges.len() != arguments.len() && arguments.iter().any(|&argument| is_unmarked_input(argument, ir)) {
        let message = "'main' stays as it is: input-ranges must have one range for each of its arguments";
        ir.report(Diagnostic::new(Severity::Warning, function.location(ir), message.into()));
        return Ok(None);
    }
    Ok(Some(ranges))
}

/// The kernels for 16 bits are symmetric.
fn input_type(scheme: Scheme, float: Type, range: Range) -> Option<Quantized> {
    match scheme.storage.width() {
        16 => scheme.narrowed().per_tensor(float, range.symmetric()),
        _ => scheme.per_tensor(float, range),
    }
}

/// The casts of argument `n` go before op `n`, or before its first user if that is earlier.
pub(super) fn mark(function: Function, ranges: &[Option<Range>], scheme: Scheme, ir: &mut Ir) -> Option<()> {
    let entry = function.entry(ir)?;
    let mut nth = entry.ops(ir).next()?;
    for (argument, range) in entry.args(ir).to_vec().into_iter().zip(ranges) {
        let range = range.filter(|_| is_unmarked_input(argument, ir));
        let Some(ty) = range.and_then(|range| input_type(scheme, argument.ty(ir).element(), range.widened())) else {
            nth = nth.next(ir).unwrap_or(nth);
            continue;
        };
        let users = argument.users(ir).filter_map(|user| entry.find_ancestor(ir, user));
        let first = users.fold(nth, |first, user| if user.is_before(ir, first) { user } else { first });
        ir.set_cursor(Place::Before(first));
        ir.set_cursor_location(argument.location(ir));
        CASTS.mark(ir, argument, ty, None);
        // The two casts moved it on by two.
        nth = nth.previous(ir)?;
    }
    Some(())
}
