//! Repairs the stretch under each label by itself.
//!
//! Every repair is tried by running FileCheck, so a long file with many failures would take quadratic time as a whole.
//! This is only a shortcut: what it cannot settle is left to the repair of the whole file.

use std::collections::{HashMap, HashSet};

use relit_filecheck::{Kind, Options};

use super::repair_whole;
use crate::update::pattern::live_variables;
use crate::update::{CheckRun, Checked, Context};
use crate::{Document, Edit, apply};

/// Where a label matched in one command's output, and the captures between it and the label before.
struct Cut {
    offset: usize,
    captures: Vec<(String, String)>,
}

/// The labels that matched, by the index of their line. The end of the text and of the output is one more.
fn cuts(view: &Checked, line_count: usize) -> HashMap<usize, Cut> {
    let (mut cuts, mut captures) = (HashMap::new(), Vec::new());
    let output = view.output();
    for (line, _, event) in view.matches() {
        if let (Kind::Label, Some(found)) = (event.directive.kind, event.outcome.found()) {
            let offset = view.input.line_around(found.start).start;
            cuts.entry(line - 1).or_insert_with(|| Cut { offset, captures: std::mem::take(&mut captures) });
        }
        captures.extend(view.captures(event, output).into_iter().map(|(name, value)| (name, output[value].to_owned())));
    }
    cuts.insert(line_count, Cut { offset: view.output().len(), captures });
    cuts
}

pub fn repair_each(document: &Document, runs: &[CheckRun], views: &[Option<Checked>], context: &Context) -> String {
    let views: Vec<(&CheckRun, &Checked)> =
        runs.iter().zip(views).filter_map(|(run, view)| Some((run, view.as_ref()?))).collect();
    let outputs: Vec<&str> = views.iter().map(|(_, view)| view.output()).collect();
    let failing: HashSet<usize> = views.iter().flat_map(|(_, view)| view.failing_lines()).collect();
    let cuts: Vec<_> = views.iter().map(|(_, view)| cuts(view, document.lines.len())).collect();
    let shared: Vec<usize> =
        (0..=document.lines.len()).filter(|at| cuts.iter().all(|it| it.contains_key(at))).collect();
    // The first RUN line shows how to write a comment.
    let Some(header) = document.lines.iter().find(|line| line.contains("RUN:")).filter(|_| !failing.is_empty()) else {
        return document.text.to_owned();
    };
    let header = format!("{header}{}", document.line_end);
    let crossing: HashSet<String> =
        shared.windows(2).flat_map(|it| live_variables(&document.lines[it[0]..it[1]])).collect();

    // What a failing directive should have captured is not known yet.
    let failing_text = failing.iter().filter_map(|line| document.lines.get(line - 1));
    let unsettled: HashSet<&str> =
        failing_text.flat_map(|line| line.split("[[").filter_map(|rest| Some(rest.split_once(':')?.0))).collect();

    let (mut values, mut done, mut edits) = (vec![HashMap::new(); views.len()], 0, Vec::new());
    'sections: for section in shared.windows(2).map(|pair| pair[0]..pair[1]) {
        for (values, cuts) in values.iter_mut().zip(&cuts) {
            values
                .extend((done..=section.start).filter_map(|line| cuts.get(&line)).flat_map(|cut| cut.captures.clone()));
        }
        done = section.start + 1;
        let needed = live_variables(&document.lines[section.clone()]);
        let fails = section.clone().any(|index| failing.contains(&(index + 1)));
        if !fails || needed.iter().any(|name| unsettled.contains(name.as_str())) {
            continue;
        }
        let mut parts = Vec::new();
        for ((((run, _), output), cuts), values) in views.iter().zip(&outputs).zip(&cuts).zip(&values) {
            let defines = needed.iter().map(|name| Some(format!("{name}={}", values.get(name)?).into()));
            let input = output.get(cuts[&section.start].offset..cuts[&section.end].offset);
            let (Some(defines), Some(input)) = (defines.collect::<Option<Vec<_>>>(), input) else { continue 'sections };
            let options = Options { defines: [&run.options.defines[..], &defines].concat(), ..run.options.clone() };
            parts.push(CheckRun { options, input, ..**run });
        }
        let range = document.start_of(section.start)..document.start_of(section.end);
        if let Ok(text) =
            repair_whole(&format!("{header}{}", &document.text[range.clone()]), &parts, context, &crossing)
        {
            edits.extend(text.strip_prefix(&header).map(|text| Edit { range, text: text.to_owned() }));
        }
    }
    apply(document.text, edits)
}
