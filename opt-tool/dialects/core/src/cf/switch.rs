//! `cf.switch`. Successor 0 is the default, and successor `n` is the case with value number `n - 1`.

use std::cell::RefCell;
use std::ops::Range;

use relit_ir::def::OPERAND_SEGMENTS;
use relit_ir::interfaces::{Branch, NewOperands};
use relit_ir::{Int, OpSpec};
use relit_rewrite::prelude::*;
use relit_syntax::{Parse, Parser, Printer};

use super::branches::{jump_instead, only_edge_into};
use super::{New, Switch, Target};

const VALUES: &str = "case_values";
const SEGMENTS: &str = "case_operand_segments";

pub(super) const BRANCH: Branch = Branch {
    forwarded,
    set_forwarded,
    taken: |op, ir, constants| Some(Switch::wrap(op).successor_for(ir, constants[0]?.as_int()?)),
};

impl Switch {
    /// Describes a switch on `flag`, which has type `ty`.
    pub fn on(flag: Value, ty: Type, default: &Target, cases: &[(Int, Target)]) -> New<Switch> {
        let targets = || cases.iter().map(|(_, target)| target);
        let operands: Vec<Value> = targets().flat_map(|target| &target.operands).copied().collect();
        let sizes: Vec<i64> = targets().map(|target| target.operands.len() as i64).collect();
        let blocks: Vec<Block> = std::iter::once(default).chain(targets()).map(|target| target.block).collect();
        let new = Switch::new(flag, &default.operands, operands).case_operand_segments(&sizes).successors(blocks);
        if cases.is_empty() {
            return new;
        }
        let values = cases.iter().map(|(value, _)| value.clone());
        new.case_values(Dense::from_ints(Type::vector(&[cases.len() as i64], ty), values))
    }

    fn values(self, ir: &Ir) -> impl Iterator<Item = Int> + use<> {
        self.case_values(ir).into_iter().flat_map(|values| (0..values.len()).map(move |at| values.int(at)))
    }

    pub(super) fn successor_for(self, ir: &Ir, flag: &Int) -> usize {
        self.values(ir).position(|value| value == *flag).map_or(0, |case| case + 1)
    }

    fn cases(self, ir: &Ir) -> Vec<(Int, Target)> {
        let mut rest = self.case_operands(ir);
        let targets = self
            .case_destinations(ir)
            .iter()
            .zip(self.case_operand_segments(ir))
            .map(|(&block, size)| Target::new(block, rest.split_off(..size as usize).unwrap_or_default()));
        self.values(ir).zip(targets).collect()
    }
}

fn forwarded(op: Op, ir: &Ir, successor: usize) -> Range<usize> {
    let Some(case) = successor.checked_sub(1) else { return op.operand_range(ir, 1) };
    let all = op.operand_range(ir, 2);
    let Some(sizes) = op.attr(ir, SEGMENTS).filter(|_| !all.is_empty()) else { return all.end..all.end };
    segment(sizes, case).map_or(all.end..all.end, |segment| all.start + segment.start..all.start + segment.end)
}

/// Where a segment lies, given the sizes of all. Callers ask for each in turn, so the sums are kept.
fn segment(sizes: Attr, index: usize) -> Option<Range<usize>> {
    thread_local!(static LATEST: RefCell<(Option<Attr>, Vec<usize>)> = const { RefCell::new((None, Vec::new())) });
    LATEST.with_borrow_mut(|(known, starts)| {
        if known.replace(sizes) != Some(sizes) {
            *starts = vec![0];
            for size in sizes.as_dense_array().into_iter().flat_map(|sizes| sizes.i64s()) {
                starts.push(starts[starts.len() - 1] + size.max(0) as usize);
            }
        }
        Some(*starts.get(index)?..*starts.get(index + 1)?)
    })
}

fn set_forwarded(op: Op, ir: &mut Ir, changes: &[NewOperands]) {
    let mut groups: Vec<&[Value]> =
        (0..op.successors(ir).len()).map(|at| &op.operands(ir)[forwarded(op, ir, at)]).collect();
    changes.iter().for_each(|(successor, values)| groups[*successor] = values);
    let (sizes, operands): (Vec<i64>, _) = (groups.iter().map(|group| group.len() as i64).collect(), groups.concat());
    ir.splice_operands(op, 1..op.operands(ir).len(), &operands);
    ir.set_attr(op, OPERAND_SEGMENTS, Attr::i32_array(&[1, sizes[0], sizes[1..].iter().sum()]));
    Switch::wrap(op).set_case_operand_segments(ir, &sizes[1..]);
}

pub(super) fn verify_segments(op: Switch, ir: &Ir) -> Verdict {
    let Some(sizes) = op.attr(ir, SEGMENTS).filter(|sizes| sizes.is_dense_array_of(Type::i32())) else { return Ok(()) };
    let sizes: Vec<i64> = sizes.read().unwrap_or_default();
    ensure!(op, ir, sizes.iter().all(|&size| size >= 0), "'{SEGMENTS}' attribute cannot have negative elements");
    let (count, total) = (op.case_operands(ir).len() as i64, sizes.iter().sum::<i64>());
    ensure!(
        op,
        ir,
        count == total,
        "caseOperands count ({count}) does not match with the total size ({total}) specified in attribute '{SEGMENTS}'"
    );
    Ok(())
}

pub(super) fn verify(op: Switch, ir: &Ir) -> Verdict {
    let (flag, destinations) = (op.flag(ir).ty(ir), op.case_destinations(ir).len());
    let (ty, values) = op.case_values(ir).map_or((flag, 0), |values| (values.element_type(), values.len()));
    ensure!(op, ir, ty == flag, "'flag' type ('{flag}') should match case value type ('{ty}')");
    ensure!(
        op,
        ir,
        values == destinations,
        "number of case values ({values}) should match number of case destinations ({destinations})"
    );
    let segments = op.case_operand_segments(ir).len();
    ensure!(op, ir, segments == destinations, "has {destinations} case destinations but {segments} operand segments");
    Ok(())
}

pub(super) fn parse(parser: &mut Parser, spec: &mut OpSpec) -> Parse<()> {
    let (flag, _, position, ty) = (parser.operand()?, parser.expect(":")?, parser.position(), parser.ty()?);
    if !ty.is_integer() {
        return Err(parser.error_at(position, "invalid kind of type specified"));
    }
    let flag = parser.resolve(flag, ty)?;
    [",", "[", "default"].into_iter().try_for_each(|token| parser.expect(token))?;
    let (default, mut cases) = (parse_target(parser)?, Vec::new());
    while parser.eat(",") {
        let truth = if ty.is_int(1) { parser.optional_bool() } else { None };
        let value = truth.map_or_else(|| parser.integer_of(ty), |truth| Ok(Int::from_bool(truth)))?;
        cases.push((value, parse_target(parser)?));
    }
    parser.expect("]")?;
    *spec = OpSpec { location: spec.location, ..Switch::on(flag, ty, &default, &cases).into_spec() };
    parser.optional_attr_dict(spec)
}

fn parse_target(parser: &mut Parser) -> Parse<Target> {
    parser.expect(":")?;
    let block = parser.successor()?;
    let operands = if parser.at("(") { parser.between("()", Parser::typed_operands)? } else { Vec::new() };
    Ok(Target { block, operands })
}

pub(super) fn print(printer: &mut Printer, op: Switch) {
    let (ir, cases, ty) = (printer.ir, op.cases(printer.ir), op.flag(printer.ir).ty(printer.ir));
    printer.text(" ");
    printer.typed_values(&[op.flag(ir)]);
    printer.text(", [");
    printer.indented(|printer| {
        printer.newline();
        printer.text("default");
        print_target(printer, &Target::of(op, ir, 0));
        for (value, target) in &cases {
            printer.text(",");
            printer.newline();
            // mlir-opt prints a value without its sign, and reads that back only if it fits an `i64`.
            match value.checked_u64().filter(|&bits| i64::try_from(bits).is_ok() && !ty.is_signed()) {
                Some(bits) => printer.number(bits),
                None => printer.int(value, ty),
            }
            print_target(printer, target);
        }
    });
    if !cases.is_empty() {
        printer.newline();
    }
    printer.text("]");
    printer.attr_dict(op, &[VALUES, SEGMENTS, OPERAND_SEGMENTS]);
}

fn print_target(printer: &mut Printer, target: &Target) {
    printer.text(": ");
    printer.successor(target.block);
    if !target.operands.is_empty() {
        printer.text("(");
        printer.typed_values(&target.operands);
        printer.text(")");
    }
}

/// A switch without cases is a jump.
pub(super) fn only_default(op: Switch, ir: &mut Ir) -> Rewrite {
    require(op.case_destinations(ir).is_empty())?;
    jump_instead(op, ir, 0)
}

fn drop_cases(op: Switch, ir: &mut Ir, unwanted: impl Fn(&(Int, Target)) -> bool) -> Rewrite {
    // A later case with the same value must not take over from one that goes.
    let (mut cases, mut dropped) = (op.cases(ir), Set::new());
    cases.retain(|case| {
        dropped.extend(unwanted(case).then(|| case.0.clone()));
        !dropped.contains(&case.0)
    });
    require(cases.len() < op.case_destinations(ir).len())?;
    Switch::on(op.flag(ir), op.flag(ir).ty(ir), &Target::of(op, ir, 0), &cases).replace(op, ir)
}

/// A case that does what the default does is not needed.
pub(super) fn drop_cases_like_default(op: Switch, ir: &mut Ir) -> Rewrite {
    let default = Target::of(op, ir, 0);
    drop_cases(op, ir, |(_, target)| *target == default)
}

/// After a case of a switch on the same flag, the flag is known. After the default, it is none of those cases.
pub(super) fn repeated_flag(op: Switch, ir: &mut Ir) -> Rewrite {
    let (earlier, successor) = only_edge_into(op.block(ir)?, ir)?;
    let earlier = earlier.cast::<Switch>(ir).filter(|earlier| earlier.flag(ir) == op.flag(ir))?;
    if let Some(case) = successor.checked_sub(1) {
        return jump_instead(op, ir, op.successor_for(ir, &earlier.case_values(ir)?.int(case)));
    }
    let excluded: Set<Int> = earlier.values(ir).collect();
    drop_cases(op, ir, |(value, _)| excluded.contains(value))
}
