//! Spells out what an older version of StableHLO lacks, so that a program can be serialized for it.

use relit_core_dialects::builtin::Module;
use relit_hlo::stablehlo::{Math, Site, Tan, Term};
use relit_hlo::vhlo::Version;
use relit_ir::LocationKind;
use relit_rewrite::prelude::*;

use super::batching;

pub static PASS: Pass<Options> =
    pass!("stablehlo-compatibility-expander", "Spell out what an older version of StableHLO lacks", run);

options! {
    pub struct Options {
        /// The version, as MAJOR.MINOR.PATCH
        target: String,
    }
}

patterns! {
    static BEFORE_1_1 = [batching::gather, batching::scatter];
}

patterns! {
    static BEFORE_1_4 = [tangent];
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let target = Version::target(&cx.target).map_err(|problem| module.plain_error(ir, problem))?;
    if target < Version(1, 9, 0) {
        shorten_locations(module, ir);
    }
    if target < Version(1, 4, 0) {
        (&BEFORE_1_4, (target < Version(1, 1, 0)).then_some(&BEFORE_1_1)).apply_greedily(ir, module)?;
    }
    Ok(())
}

/// `sin x / cos x`, and `(tan x + i tanh y) / (1 - i tan x tanh y)` for a complex number.
fn tangent(op: Site<Tan>) -> Rewrite {
    fn real(x: Term) -> Term {
        x.sin() / x.cos()
    }
    let [z] = op.operands();
    if z.element().as_complex().is_none() {
        require(z.element().is_float())?;
        return op.replace(real(z));
    }
    let (a, b) = (real(z.real()), z.imag().tanh());
    op.replace(a.complex(b) / a.filled(1.0).complex(-(a * b)))
}

/// Older versions have places in a file, but no ranges.
fn shorten_locations(module: Module, ir: &mut Ir) {
    let mut known = Map::new();
    for op in module.walk::<Op>(ir) {
        ir.set_location(op, without_ranges(op.location(ir), &mut known));
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        for argument in blocks.flat_map(|block| block.args(ir)).copied().collect::<Vec<_>>() {
            ir.set_arg_location(argument, without_ranges(argument.location(ir), &mut known));
        }
    }
}

/// Locations share their parts, so each is looked at once.
fn without_ranges(location: Location, known: &mut Map<Location, Location>) -> Location {
    if let Some(&short) = known.get(&location) {
        return short;
    }
    let (line, column) = location.line_and_column();
    let mut shorten = |inner: &Location| without_ranges(*inner, known);
    let short = match location.kind() {
        LocationKind::Unknown | LocationKind::File { end: None, .. } => return location,
        LocationKind::File { name, .. } => Location::file(*name).at(line, column),
        LocationKind::Named(name, child) => Location::named(*name, shorten(child)),
        LocationKind::CallSite { callee, caller } => Location::call_site(shorten(callee), shorten(caller)),
        LocationKind::Fused { metadata, parts } => Location::fused(parts.iter().map(shorten), *metadata),
    };
    known.insert(location, short);
    short
}
