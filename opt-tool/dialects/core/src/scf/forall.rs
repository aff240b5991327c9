//! `scf.forall`: its bounds, syntax and rules.

use relit_ir::OpSpec;
use relit_ir::def::OPERAND_SEGMENTS;
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::syntax::{parse_body, print_assignments, print_body, print_results, print_tuple, with_types};
use super::verify::first_mismatch;
use super::{Forall, InParallel};
use crate::mixed::{self, Mixed};
use crate::tensor::ParallelInsertSlice;

/// The attributes for the first three operand groups.
const BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

impl Forall {
    /// The operand group that follows those of the bounds.
    pub(super) const OUTPUTS: usize = 3;

    /// The lower bounds (0), upper bounds (1) or steps (2).
    fn bounds(self, ir: &Ir, part: usize) -> Vec<Mixed> {
        mixed::join(&self.read::<Vec<i64>>(ir, BOUNDS[part]).unwrap_or_default(), self.operand_group(ir, part))
    }

    /// The lower bound, upper bound and step of each induction variable.
    pub fn dimensions(self, ir: &Ir) -> Vec<[Mixed; 3]> {
        let parts = [0, 1, 2].map(|part| self.bounds(ir, part));
        (0..parts[0].len()).map(|at| parts.each_ref().map(|part| part[at])).collect()
    }

    /// Changes the bounds. The induction variables are the caller's to update.
    pub(super) fn set_dimensions(self, ir: &mut Ir, dimensions: &[[Mixed; 3]]) {
        for (part, name) in BOUNDS.into_iter().enumerate() {
            let (stored, operands) = mixed::split(&dimensions.iter().map(|bounds| bounds[part]).collect::<Vec<_>>());
            ir.set_attr(self, name, Attr::i64_array(&stored));
            ir.set_operand_group(self, part, &operands);
        }
    }

    /// The arguments of the body that stand for the outputs. They follow the induction variables.
    pub fn shared_args(self, ir: &Ir) -> &[Value] {
        let args = self.region(ir).args(ir);
        &args[args.len().saturating_sub(self.outputs(ir).len())..]
    }
}

pub(super) fn verify(op: Forall, ir: &Ir) -> Verdict {
    let (rank, args) = (op.static_lower_bound(ir).len(), op.region(ir).args(ir));
    let (results, outputs) = (op.results(ir).len(), op.outputs(ir).len());
    ensure!(op, ir, results == outputs, "produces {results} results, but has only {outputs} outputs");
    ensure!(op, ir, args.len() == rank + outputs, "region expects {rank} arguments");
    if let Some(at) = args[..rank].iter().position(|arg| !arg.ty(ir).is_index()) {
        return Err(op.error(ir, format_args!("expects {at}-th block argument to be an index")));
    }
    for (others, name) in [(op.shared_args(ir), "block argument"), (op.results(ir), "result")] {
        if let Some((at, ..)) = first_mismatch(ir, op.outputs(ir), others) {
            return Err(op.error(ir, format_args!("type mismatch between {at}-th output and corresponding {name}")));
        }
    }
    let is_mapped_well = op.mapping(ir).is_none_or(|mapping| mapping.is_empty() || mapping.len() == rank);
    ensure!(op, ir, is_mapped_well, "mapping attribute size must match op rank");
    for (part, what) in ["lower bound", "upper bound", "step"].into_iter().enumerate() {
        let stored: Vec<i64> = op.read(ir, BOUNDS[part]).unwrap_or_default();
        mixed::verify(op, ir, what, rank, &stored, op.operand_group(ir, part))?;
    }
    Ok(())
}

pub(super) fn verify_in_parallel(op: InParallel, ir: &Ir) -> Verdict {
    let Some(forall) = op.enclosing::<Forall>(ir) else { return Ok(()) };
    for insertion in op.children(ir) {
        ensure!(op, ir, insertion.is::<ParallelInsertSlice>(ir), "expected only tensor.parallel_insert_slice ops");
        let is_shared = forall.shared_args(ir).contains(&ParallelInsertSlice::wrap(insertion).dest(ir));
        ensure!(insertion, ir, is_shared, "may only insert into an output block argument");
    }
    Ok(())
}

pub(super) fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let mut arguments = parser.list("()", Parser::untyped_argument)?;
    let (rank, is_normalized) = (arguments.len(), parser.at("in"));
    let mut segments = [0; 4];
    for (part, keyword) in ["=", if is_normalized { "in" } else { "to" }, "step"].into_iter().enumerate() {
        let (stored, operands) = match part {
            0 if is_normalized => (vec![0; rank], Vec::new()),
            2 if is_normalized => (vec![1; rank], Vec::new()),
            _ => parser.expect(keyword).and_then(|()| mixed::parse(parser, "()"))?,
        };
        spec.operands.extend(parser.resolve_each(&operands, Type::index())?);
        spec.set_attr(BOUNDS[part], Attr::i64_array(&stored));
        segments[part] = operands.len();
    }
    let position = parser.position();
    if parser.eat("shared_outs") {
        let (shared, outputs) = parser.assignments()?;
        spec.results = parser.optional_arrow_types()?.into();
        let outputs = parser.resolve_all(&outputs, &spec.results, position)?;
        segments[Forall::OUTPUTS] = outputs.len();
        spec.operands.extend(outputs);
        arguments.extend(shared);
    }
    let arguments =
        with_types(&arguments, std::iter::repeat_n(Type::index(), rank).chain(spec.results.iter().copied()));
    parse_body(parser, spec, &arguments)?;
    spec.set_operand_segments(segments);
    // The terminator that stands in for a missing one has an empty body.
    let end = spec.regions[0].terminator(parser.ir).and_then(|end| end.cast::<InParallel>(parser.ir));
    if let Some(&[body]) = end.map(|end| end.regions(parser.ir))
        && body.is_empty(parser.ir)
    {
        parser.ir.add_block(body, &[]);
    }
    parser.optional_attr_dict(spec)
}

pub(super) fn print(printer: &mut Printer, op: Forall) {
    let ir = printer.ir;
    let [lower, upper, step] = [0, 1, 2].map(|part| op.bounds(ir, part));
    let all_are = |list: &[Mixed], wanted| list.iter().all(|bound| bound.constant(ir) == Some(wanted));
    print_tuple(printer, " ", &op.region(ir).args(ir)[..lower.len()]);
    let lists: &[_] = if all_are(&lower, 0) && all_are(&step, 1) {
        &[(" in ", &upper)]
    } else {
        &[(" = ", &lower), (" to ", &upper), (" step ", &step)]
    };
    for (keyword, list) in lists {
        printer.text(keyword);
        mixed::print(printer, "()", list);
    }
    print_assignments(printer, " shared_outs", op.shared_args(ir), op.outputs(ir));
    print_results(printer, op);
    printer.text(" ");
    print_body(printer, op.region(ir), !op.results(ir).is_empty());
    printer.attr_dict(op, &[OPERAND_SEGMENTS, BOUNDS[0], BOUNDS[1], BOUNDS[2]]);
}
