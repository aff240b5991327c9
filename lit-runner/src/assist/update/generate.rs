//! Writes checks for the functions that have none, and for all of the output where a command has no checks at all.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use relit_filecheck::Options;

use super::render::{Escapes, Variables, render, render_rest, values_in};
use super::repair::{Checked, disagreement};
use super::{CheckRun, Document, Edit};
use crate::assist::chunks::MARKER;
use crate::assist::functions::{Function, functions, indent_of, leading_symbol};
use crate::assist::verify::Expectation;

/// More output than this is no longer something that a person will read in a test.
const MAX_LINES: usize = 100_000;

/// A suffix such as `-NEXT`, and a pattern.
type Directive = (&'static str, String);

/// Checks for a stretch of one command's output.
struct Block {
    /// The index of the test's line that they go in front of.
    position: usize,
    directives: Vec<Directive>,
}

pub fn missing_checks(document: &Document, runs: &[CheckRun], escapes: &Escapes) -> Result<Vec<Edit>, String> {
    // For each position in the test, what each command wants there: first a label, which commands may share even if
    // they differ in the rest, and then the rest.
    let mut wanted: BTreeMap<(usize, bool), Vec<Vec<Directive>>> = BTreeMap::new();
    for (index, run) in runs.iter().enumerate() {
        let mut last_position = None;
        for Block { position, directives } in blocks(document, run, escapes)? {
            for directive in directives {
                let is_rest = last_position.replace(position) == Some(position) || directive.0 != "-LABEL";
                wanted.entry((position, is_rest)).or_insert_with(|| vec![Vec::new(); runs.len()])[index]
                    .push(directive);
            }
        }
    }
    let (leader, mut edits) = (document.comment_leader(), Vec::new());
    for ((position, _), by_run) in wanted {
        let mut is_served: Vec<bool> = by_run.iter().map(Vec::is_empty).collect();
        while let Some(index) = is_served.iter().position(|&is_served| !is_served) {
            let users = |prefix: &str| {
                (0..runs.len())
                    .filter(|&other| runs[other].options.active_check_prefixes().contains(&prefix))
                    .collect::<Vec<_>>()
            };
            let dissenter = |prefix: &str| {
                users(prefix).into_iter().find(|&other| is_served[other] || by_run[other] != by_run[index])
            };
            let mut prefixes = runs[index].options.active_check_prefixes();
            prefixes.sort_by_key(|prefix| std::cmp::Reverse(users(prefix).len()));
            let Some(prefix) = prefixes.iter().find(|prefix| dissenter(prefix).is_none()) else {
                return Err(disagreement(&runs[index], &runs[dissenter(prefixes[0]).unwrap_or(index)], prefixes[0]));
            };
            users(prefix).into_iter().for_each(|other| is_served[other] = true);
            let indent = document.lines.get(position).map_or("", |line| indent_of(line));
            let is_exact = runs[index].options.strict_whitespace && runs[index].options.match_full_lines;
            let line = |(suffix, pattern): &(&str, String)| {
                let head = format!("{prefix}{suffix}:");
                let width = if is_exact { 0 } else { prefix.len() + "-LABEL: ".len() };
                format!("{indent}{leader}{head:width$}{pattern}").trim_end().to_owned()
            };
            edits.push(document.insert(position, by_run[index].iter().map(line)));
        }
    }
    Ok(edits)
}

fn is_marker(line: &str) -> bool {
    line.trim_start().starts_with(MARKER)
}

/// The functions and split markers, by which a test and its output are lined up.
fn landmarks<'a>(lines: &[&'a str]) -> Vec<Function<'a>> {
    let markers = (0..lines.len())
        .filter(|&index| is_marker(lines[index]))
        .map(|index| Function { name: MARKER, lines: index..index + 1 });
    let mut found: Vec<Function> = markers.collect();
    // Chunk by chunk, since one that tests an error may leave a bracket open.
    for chunk in crate::assist::chunks::chunks(lines) {
        let shift = |it: Function<'a>| Function {
            name: it.name,
            lines: chunk.start + it.lines.start..chunk.start + it.lines.end,
        };
        found.extend(functions(&lines[chunk.clone()]).into_iter().map(shift));
    }
    found.sort_by_key(|it| it.lines.start);
    found
}

fn blocks(document: &Document, run: &CheckRun, escapes: &Escapes) -> Result<Vec<Block>, String> {
    let output: Vec<&str> = run.input.lines().collect();
    let (printed, written) = (landmarks(&output), landmarks(&document.lines));
    let names = |list: &[Function]| list.iter().map(|it| it.name.to_owned()).collect::<Vec<_>>();
    let source_of: HashMap<usize, usize> = relit_diff::align(&names(&printed), &names(&written)).into_iter().collect();
    let own_position =
        |index: usize| source_of.get(&index).map(|&source| above_expectations(document, written[source].lines.start));
    let write = |lines: Range<usize>, is_function, variables: &mut Variables| {
        directives(&output[lines], is_function, &run.options, variables, escapes)
    };
    let mut variables = Variables::default();
    variables.captures_uses = true;

    let Some(view) = Checked::new(document.text, run)? else {
        if output.len() > MAX_LINES {
            return Err(format!(
                "the output of RUN line {} has over {MAX_LINES} lines, too many to write checks for",
                run.run_line
            ));
        }
        let last_run =
            document.lines.iter().position(|line| line.contains("RUN:")).map_or(0, |first| {
                first + document.lines[first..].iter().take_while(|line| line.contains("RUN:")).count()
            });
        let (mut blocks, mut done, mut position) = (Vec::new(), 0, last_run);
        for (index, landmark) in printed.iter().enumerate() {
            let source = source_of.get(&index).map(|&source| &written[source].lines);
            if landmark.name != MARKER {
                position = position.max(own_position(index).unwrap_or(0));
            }
            blocks
                .push(Block { position, directives: write(done..landmark.lines.start, false, &mut variables.clone()) });
            if landmark.name != MARKER {
                blocks
                    .push(Block { position, directives: write(landmark.lines.clone(), true, &mut variables.clone()) });
            }
            (done, position) = (
                landmark.lines.end,
                position.max(source.filter(|_| landmark.name == MARKER).map_or(0, |source| source.end)),
            );
        }
        blocks.push(Block { position, directives: write(done..output.len(), false, &mut variables) });
        blocks.retain(|block| !block.directives.is_empty());
        return Ok(blocks);
    };

    let matches = view.matches();
    let directive_lines: Vec<usize> =
        view.checks.directives().iter().filter_map(|directive| Some(directive.line()? - 1)).collect();
    let mut blocks = Vec::new();
    for (index, function) in printed.iter().enumerate().filter(|(_, it)| it.name != MARKER && it.lines.len() > 1) {
        let (Some(&source), Some(position)) = (source_of.get(&index), own_position(index)) else { continue };
        let has_checks = matches.iter().any(|(_, matched, _)| function.lines.contains(matched))
            || directive_lines.iter().any(|line| written[source].lines.contains(line));
        // The new checks must come after all that match above the function, and before all that match below it.
        let earliest = matches
            .iter()
            .filter(|(_, matched, _)| *matched < function.lines.start)
            .map(|&(line, ..)| line)
            .max()
            .unwrap_or(0);
        let latest = matches
            .iter()
            .filter(|(_, matched, _)| *matched >= function.lines.end)
            .map(|&(line, ..)| line - 1)
            .min()
            .unwrap_or(usize::MAX);
        // A NOT or a NEXT that reaches over the function already says something about it.
        let is_spanned = view.checks.directives().iter().any(|it| {
            it.line().is_some_and(|line| line > earliest && line - 1 <= latest)
                && !matches!(
                    it.kind,
                    relit_filecheck::Kind::Label | relit_filecheck::Kind::Plain | relit_filecheck::Kind::Dag
                )
                && (it.kind != relit_filecheck::Kind::Not || it.line() > Some(position))
        });
        if !has_checks && !is_spanned && earliest <= latest {
            let mut variables = variables.clone();
            variables.taken = live_variables(document, position.clamp(earliest, latest));
            blocks.push(Block {
                position: position.clamp(earliest, latest),
                directives: write(function.lines.clone(), true, &mut variables),
            });
        }
    }
    Ok(blocks)
}

/// The variables that the test uses after `position` before it defines them again, which new checks must not overwrite.
fn live_variables(document: &Document, position: usize) -> std::collections::HashSet<String> {
    let mut is_live = HashMap::new();
    for rest in document.lines[position.min(document.lines.len())..].iter().flat_map(|line| line.split("[[").skip(1)) {
        let end = rest.find([':', ']']).unwrap_or(rest.len());
        is_live.entry(&rest[..end]).or_insert(rest[end..].starts_with(']'));
    }
    is_live.into_iter().filter(|&(_, is_live)| is_live).map(|(name, _)| name.to_owned()).collect()
}

/// Nothing may come between an `expected-error @+1` and its line.
fn above_expectations(document: &Document, index: usize) -> usize {
    index
        - document.lines[..index]
            .iter()
            .rev()
            .take_while(|line| line.trim_start().starts_with("//") && Expectation::parse(line).is_some())
            .count()
}

/// Directives that match exactly `lines`.
fn directives(
    lines: &[&str],
    is_function: bool,
    options: &Options,
    variables: &mut Variables,
    escapes: &Escapes,
) -> Vec<Directive> {
    let base = lines.first().map_or(0, |line| indent_of(line).len());
    let (mut directives, mut follows) = (Vec::new(), false);
    for (index, line) in lines.iter().enumerate() {
        // The module around a chunk says nothing, and its checks would stand far from what they match.
        if line.trim().is_empty() || (!is_function && matches!(*line, "module {" | "}")) {
            follows = false;
            continue;
        }
        let kept_indent =
            if options.strict_whitespace && options.match_full_lines { 0 } else { base.min(indent_of(line).len()) };
        let indent = &indent_of(line)[if follows || kept_indent == 0 { kept_indent } else { indent_of(line).len() }..];
        match label_length(line).filter(|_| index == 0 && is_function && !options.match_full_lines) {
            Some(length) => {
                directives.push(("-LABEL", render(line, indent_of(line).len()..length, variables, escapes)));
                if length < line.trim_end().len() {
                    directives.push(("-SAME", format!("    {}", render_rest(line, length, variables, escapes))));
                }
            }
            None => directives.push((
                if follows { "-NEXT" } else { "" },
                indent.to_owned() + &render_rest(line, 0, variables, escapes),
            )),
        }
        follows = true;
    }
    directives
}

/// How much of a function's first line makes its label: all of it, or up to its arguments if they need captures.
fn label_length(line: &str) -> Option<usize> {
    let Some(first_value) = values_in(line).first().map(|value| value.range.start) else {
        return Some(line.trim_end().len());
    };
    let name = line.find('@')? + 1;
    let name_end = name + leading_symbol(&line[name..]).len();
    Some(name_end + line[name_end..].find('(')? + 1).filter(|&length| length <= first_value)
}
