//! Checks an op against the operands, results, attributes and regions that its definition lists.

use crate::def::{Arity, AttrDef, Blocks, OPERAND_SEGMENTS, RESULT_SEGMENTS, ValueDef};
use crate::{Attr, Flags, Ir, Op, Type, Value, Verdict, ensure};

/// How many there must be of a list of parts, and whether there may be more.
fn expected(arities: impl Iterator<Item = Arity>) -> (usize, bool) {
    arities.fold((0, false), |(count, open), arity| if arity == Arity::One { (count + 1, open) } else { (count, true) })
}

/// The numbers of regions, results, successors and operands.
pub(super) fn counts(op: Op, ir: &Ir) -> Verdict {
    region_count(op, ir)?;
    result_count(op, ir)?;
    successor_count(op, ir)?;
    operand_count(op, ir)
}

fn region_count(op: Op, ir: &Ir) -> Verdict {
    let found = op.regions(ir).len();
    let message = match expected(op.def(ir).regions.iter().map(|region| region.arity)) {
        (count, open) if found == count || open && found > count => return Ok(()),
        (count, true) => format!("expected {count} or more regions"),
        (0, _) => "requires zero regions".to_owned(),
        (1, _) => "requires one region".to_owned(),
        (count, _) => format!("expected {count} regions"),
    };
    Err(op.error(ir, message))
}

fn result_count(op: Op, ir: &Ir) -> Verdict {
    let found = op.results(ir).len();
    let message = match expected(op.def(ir).results.iter().map(|group| group.arity)) {
        (count, open) if found == count || open && found > count => return Ok(()),
        (count, true) => format!("expected {count} or more results"),
        (0, _) => "requires zero results".to_owned(),
        (1, _) => "requires one result".to_owned(),
        (count, _) => format!("expected {count} results"),
    };
    Err(op.error(ir, message))
}

fn successor_count(op: Op, ir: &Ir) -> Verdict {
    let found = op.successors(ir).len();
    let message = match expected(op.def(ir).successors.iter().copied()) {
        (count, open) if found == count || open && found > count => return Ok(()),
        (count, true) => format!("requires at least {count} successors but found {found}"),
        (1, _) => format!("requires 1 successor but found {found}"),
        (count, _) => format!("requires {count} successors but found {found}"),
    };
    Err(op.error(ir, message))
}

fn operand_count(op: Op, ir: &Ir) -> Verdict {
    let found = op.operands(ir).len();
    let message = match expected(op.def(ir).operands.iter().map(|group| group.arity)) {
        (count, open) if found == count || open && found > count => return Ok(()),
        (count, true) => format!("expected {count} or more operands, but found {found}"),
        (0, _) => "requires zero operands".to_owned(),
        (1, _) => "requires a single operand".to_owned(),
        (count, _) => format!("expected {count} operands, but found {found}"),
    };
    Err(op.error(ir, message))
}

/// The attributes, and the types of operands and results.
pub fn constraints(op: Op, ir: &Ir) -> Verdict {
    attrs_and_operands(op, ir)?;
    let (def, results) = (op.def(ir), op.results(ir));
    if def.flags.contains(Flags::RESULT_SEGMENTS) {
        segments(op, ir, "result", RESULT_SEGMENTS, def.results.len(), results.len())?;
    }
    groups(op, ir, "result", def.results, results, |group| op.result_range(ir, group))
}

/// All that result types may be inferred from: [`constraints`] and the counts, without the results.
pub fn input_constraints(op: Op, ir: &Ir) -> Verdict {
    region_count(op, ir)?;
    operand_count(op, ir)?;
    attrs_and_operands(op, ir)?;
    region_blocks(op, ir)
}

fn attrs_and_operands(op: Op, ir: &Ir) -> Verdict {
    let (def, operands) = (op.def(ir), op.operands(ir));
    if def.flags.contains(Flags::OPERAND_SEGMENTS) {
        segments(op, ir, "operand", OPERAND_SEGMENTS, def.operands.len(), operands.len())?;
    }
    let mut unfit = None;
    for attr in def.attrs {
        let value = op.attr(ir, attr.name);
        ensure!(op, ir, value.is_some() || attr.optional, "requires attribute '{}'", attr.name);
        unfit = unfit.or(value.and_then(|value| check_attr(attr, value).err()));
    }
    if let Some(message) = unfit {
        return Err(op.error(ir, message));
    }
    groups(op, ir, "operand", def.operands, operands, |group| op.operand_range(ir, group))
}

/// Says why `value` cannot be the inherent attribute `def`.
#[inline]
pub fn check_attr(def: &AttrDef, value: Attr) -> Result<(), String> {
    if (def.constraint.accepts)(value) {
        return Ok(());
    }
    Err(format!("attribute '{}' failed to satisfy constraint: {}", def.name, def.constraint.summary))
}

fn segments(op: Op, ir: &Ir, kind: &str, name: &str, groups: usize, count: usize) -> Verdict {
    let sizes = op.attr(ir, name).filter(|attr| attr.is_dense_array_of(Type::i32())).and_then(Attr::as_dense_array);
    let sizes = || sizes.into_iter().flat_map(|sizes| sizes.i64s());
    ensure!(op, ir, sizes().all(|size| size >= 0), "'{name}' attribute cannot have negative elements");
    let (total, listed) = (sizes().sum::<i64>(), sizes().count());
    ensure!(
        op,
        ir,
        total == count as i64,
        "{kind} count ({count}) does not match with the total size ({total}) specified in attribute '{name}'"
    );
    ensure!(
        op,
        ir,
        listed == groups || listed == 0,
        "'{name}' attribute for specifying {kind} segments must have {groups} elements, but got {listed}"
    );
    Ok(())
}

#[inline]
fn groups(
    op: Op,
    ir: &Ir,
    kind: &str,
    defs: &[ValueDef],
    values: &[Value],
    range_of: impl Fn(usize) -> std::ops::Range<usize>,
) -> Verdict {
    let all_single = defs.iter().all(|def| def.arity == Arity::One);
    for (group, def) in defs.iter().enumerate() {
        let range = if all_single { group..group + 1 } else { range_of(group) };
        let (start, found) = (range.start, range.len());
        match def.arity {
            Arity::One => {
                ensure!(op, ir, found == 1, "{kind} group starting at #{start} requires 1 element, but found {found}");
            }
            Arity::Optional => {
                ensure!(
                    op,
                    ir,
                    found <= 1,
                    "{kind} group starting at #{start} requires 0 or 1 element, but found {found}"
                );
            }
            Arity::Variadic => {}
        }
        for index in range {
            let ty = values[index].ty(ir);
            let (many, summary) =
                (if def.arity == Arity::Variadic { "variadic of " } else { "" }, def.constraint.summary);
            ensure!(op, ir, (def.constraint.accepts)(ty), "{kind} #{index} must be {many}{summary}, but got '{ty}'");
        }
    }
    Ok(())
}

/// The number of blocks in each region.
pub fn region_blocks(op: Op, ir: &Ir) -> Verdict {
    let defs = op.def(ir).regions;
    for (index, region) in op.regions(ir).iter().enumerate() {
        // Only the last region of a definition can be variadic.
        let def = &defs[index.min(defs.len() - 1)];
        let summary = match def.blocks {
            _ if region.only_block(ir).is_some() => continue,
            Blocks::One => "region with 1 blocks",
            Blocks::AtMostOne if !region.is_empty(ir) => "region with at most 1 blocks",
            Blocks::AtMostOne | Blocks::Any => continue,
        };
        return Err(
            op.error(ir, format_args!("region #{index} ('{}') failed to verify constraint: {summary}", def.name))
        );
    }
    Ok(())
}
