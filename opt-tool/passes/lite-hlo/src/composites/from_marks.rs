//! Makes a composite of the ops between each group of marks, with a new function as its decomposition.

use std::cmp::Ordering;

use relit_analysis::outline::outline;
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Func, Return};
use relit_hlo::stablehlo::{Composite, CustomCall};
use relit_ir::symbols::SymbolInserter;
use relit_rewrite::prelude::*;

use super::marks::{Mark, is_mark};

pub static PASS: Pass = pass!("build-stablehlo-composite", "Make composites of the ops between mark_tensor calls", run);

/// The marks of one composite, by position.
#[derive(Default)]
struct Group {
    inputs: Vec<Mark>,
    outputs: Vec<Mark>,
    /// How many marks of the function come before its last output.
    end: usize,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let mut symbols = SymbolInserter::new(module);
    for function in module.children(ir).filter(|op| op.is::<Func>(ir)).collect::<Vec<_>>() {
        for group in groups(function, ir)? {
            if !group.outputs.is_empty() {
                group.build(&mut symbols, ir)?;
            }
            for mark in &group.inputs {
                ir.replace(mark.op, [mark.op.operand(ir, 0)]);
            }
        }
    }
    Ok(())
}

/// A composite comes before any that it is part of.
fn groups(function: Op, ir: &Ir) -> Result<Vec<Group>, Diagnostic> {
    let (mut groups, mut numbers) = (Vec::<Group>::new(), Map::new());
    for (index, call) in function.walk::<CustomCall>(ir).into_iter().filter(|call| is_mark(**call, ir)).enumerate() {
        let mark = Mark::read(call, ir)?;
        let number = *numbers.entry((mark.name.clone(), mark.id.clone())).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Group::default);
        let group = &mut groups[number];
        let is_beside = |other: &Mark| other.op.block(ir) == call.block(ir);
        let shares_block = group.inputs.first().or(group.outputs.first()).is_none_or(is_beside);
        ensure!(call, ir, shares_block, "must be in one block with all marks of '{}'", mark.name);
        if mark.is_input {
            group.inputs.push(mark);
        } else {
            group.outputs.push(mark);
            group.end = index;
        }
    }
    for marks in groups.iter_mut().flat_map(|group| [&mut group.inputs, &mut group.outputs]) {
        marks.sort_by_key(|mark| mark.position);
        if let Some([_, again]) = marks.array_windows().find(|[first, second]| first.position == second.position) {
            return Err(again
                .op
                .error(ir, format_args!("marks position {} of '{}' again", again.position, again.name)));
        }
    }
    groups.sort_by_key(|group| group.end);
    Ok(groups)
}

fn in_order(first: Op, second: Op, ir: &Ir) -> Ordering {
    second.is_before(ir, first).cmp(&first.is_before(ir, second))
}

impl Group {
    fn build(&self, symbols: &mut SymbolInserter, ir: &mut Ir) -> Verdict {
        let Mark { op: first, name, .. } = &self.outputs[0];
        let block = first.block(ir).expect("a mark is in a function");
        let results: Vec<Value> = self.outputs.iter().map(|mark| mark.op.result(ir)).collect();
        let (body, operands) = self.between_marks(&results, block, ir);
        for inner in body.iter().flat_map(|op| op.walk::<Op>(ir)).filter(|&op| !is_mark(op, ir)) {
            let has_effects = inner.effects(ir).is_some_and(|effects| !effects.is_empty());
            ensure!(inner, ir, !has_effects, "has effects, so it cannot move into the composite '{name}'");
        }

        // It stands at its first output, or else as soon as it has its operands.
        let earliest = self.outputs.iter().map(|mark| mark.op).min_by(|&a, &b| in_order(a, b, ir));
        let producers = operands.iter().filter_map(|it| it.defining_op(ir)).filter(|op| op.block(ir) == Some(block));
        let anchor = producers.chain(earliest).max_by(|&a, &b| in_order(a, b, ir)).unwrap_or(*first);
        ir.cursor_after(anchor);
        let decomposition = decomposition(name, &body, &operands, &results, ir);
        let composite = Composite::new(&operands)
            .name(name.as_str())
            .decomposition(symbols.insert(ir, decomposition, None))
            .given(self.outputs.iter().rev().find_map(|mark| mark.attributes), |new, it| new.composite_attributes(it))
            .results(ir.types_of(&results))
            .insert(ir);

        for (mark, result) in self.outputs.iter().zip(composite.outputs(ir).to_vec()) {
            ir.replace(mark.op, [result]);
        }
        for &op in body.iter().rev() {
            if !op.is_erased(ir) && op.is_unused(ir) && !is_mark(op, ir) {
                ir.erase(op);
            }
        }
        let is_early = |user: Op| block.find_ancestor(ir, user).is_some_and(|user| !composite.is_before(ir, user));
        match composite.users(ir).find(|&user| is_early(user)) {
            Some(user) => {
                Err(user.error(ir, format_args!("uses an output of '{name}' before all its inputs are known")))
            }
            None => Ok(()),
        }
    }

    /// The ops of `block` that compute `results`, in order, and what they start from: the marked inputs, and then
    /// any other values from outside.
    fn between_marks(&self, results: &[Value], block: Block, ir: &Ir) -> (Vec<Op>, Vec<Value>) {
        let mut operands: Vec<Value> = self.inputs.iter().map(|mark| mark.op.result(ir)).collect();
        let mut seen: Set<Value> = operands.iter().copied().collect();
        let (mut body, mut pending) = (Vec::new(), results.to_vec());
        while let Some(value) = pending.pop() {
            if !seen.insert(value) {
                continue;
            }
            match value.defining_op(ir).filter(|op| op.block(ir) == Some(block)) {
                Some(op) => {
                    seen.extend(op.results(ir).iter().copied());
                    pending.extend(op.operands(ir).iter().copied().chain(op.captures(ir)));
                    body.push(op);
                }
                None => operands.push(value),
            }
        }
        body.sort_by(|&a, &b| in_order(a, b, ir));
        (body, operands)
    }
}

/// A function with copies of `body`, less its marks.
fn decomposition(name: &str, body: &[Op], operands: &[Value], results: &[Value], ir: &mut Ir) -> Func {
    let region = ir.new_region();
    let (block, mut mapping) = (ir.add_block(region, &ir.types_of(operands)), Mapping::new());
    mapping.insert_all(operands, block.args(ir));
    ir.at(Place::End(block), |ir| {
        for &op in body {
            if is_mark(op, ir) {
                mapping.insert(op.result(ir), mapping.value(op.operand(ir, 0)));
            } else {
                ir.clone_op(op, &mut mapping);
            }
        }
        Return::new(mapping.values(results)).insert(ir);
    });
    outline(ir, region, format!("{name}.impl").as_str(), &[])
}
