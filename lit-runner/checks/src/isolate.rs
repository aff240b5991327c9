//! Cuts a test of many functions down to one, with its checks and what it needs.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::language::{Function, Language, leading_symbol};

/// Says which `lines` stay if only the function at the index `line` is to be tested. All do if none is there.
///
/// What lies outside all functions stays. So do the functions that are called, but of their checks only the labels.
pub fn function_at(lines: &[&str], line: usize) -> Vec<bool> {
    let is_llvm = lines.iter().any(|line| line.starts_with("define "));
    let language = if is_llvm { Language::LlvmIr } else { Language::Mlir };
    let is_comment = |index: &usize| language.code(lines[*index]).is_empty();
    let functions = language.functions(lines);
    let extents = extents(lines, &functions, language);
    let Some(chosen) = extents.iter().position(|extent| extent.contains(&line)) else { return vec![true; lines.len()] };

    let mut kept = vec![true; lines.len()];
    extents.iter().for_each(|extent| extent.clone().for_each(|index| kept[index] = false));
    extents[chosen].clone().for_each(|index| kept[index] = true);
    let mut unread = Vec::from_iter((0..lines.len()).filter(|&index| kept[index]));
    let mut missing: BTreeMap<_, _> = functions.iter().map(|it| it.name).zip(&extents).collect();
    missing.remove(functions[chosen].name);
    while let Some(index) = unread.pop() {
        let symbols = lines[index][language.code(lines[index])].split('@').skip(1).map(leading_symbol);
        for index in symbols.filter_map(|name| missing.remove(name)).flat_map(Range::clone) {
            kept[index] = !is_comment(&index) || is_label(lines[index]) || lines[index].contains("expected-");
            unread.push(index);
        }
    }

    // Checks outside the functions may speak of any of them, so only those stay that capture a variable in use.
    let outer = (0..extents[0].start).chain(extents[extents.len() - 1].end..lines.len());
    let used: BTreeSet<_> = extents[chosen].clone().flat_map(|index| variables(lines[index])).collect();
    for index in outer.filter(|index| is_comment(index) && !lines[*index].contains("expected-")) {
        kept[index] = variables(lines[index]).any(|name| used.contains(name));
    }
    kept
}

fn is_label(line: &str) -> bool {
    line.contains("-LABEL:") || line.contains("-LABEL{")
}

fn variables(line: &str) -> impl Iterator<Item = &str> {
    line.split("[[").skip(1).filter_map(|rest| rest.split([':', ']']).next())
}

/// The lines of each function, and of the comments around it that hold its checks.
fn extents(lines: &[&str], functions: &[Function], language: Language) -> Vec<Range<usize>> {
    let is_comment = |index: &usize| language.code(lines[*index]).is_empty();
    let mut extents = Vec::from_iter(functions.iter().map(|function| function.lines.clone()));
    for at in 0..extents.len() {
        let (floor, Range { start, end }) = (at.checked_sub(1).map_or(0, |it| extents[it].end), extents[at].clone());
        let is_free = |index: &usize| is_comment(index) && !lines[*index].contains("RUN:");
        let above = (floor..start).rev().take_while(is_free).last().unwrap_or(start);
        let names_it = |index: &usize| is_label(lines[*index]) && lines[*index].contains(functions[at].name);
        // Without a label, the checks of a function are the comments that touch it.
        let touching = || (above..start).rev().take_while(|&index| !lines[index].trim().is_empty()).last();
        let has_inner_label = (start..end).any(|index| is_label(lines[index]));
        extents[at].start =
            (above..start).find(names_it).or_else(|| touching().filter(|_| !has_inner_label)).unwrap_or(start);
    }
    // Other comments go on from the function above. In LLVM IR, those at the end are about the module.
    for at in 0..extents.len() {
        let rest = if language == Language::Mlir { lines.len() } else { extents[at].end };
        let ceiling = extents.get(at + 1).map_or(rest, |next| next.start);
        extents[at].end += (extents[at].end..ceiling).take_while(is_comment).count();
    }
    extents
}
