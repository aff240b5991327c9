//! `--explain`: each failure as a word diff against the nearest input line, with its likely cause.

mod causes;
mod word_diff;

use std::ops::Range;

pub(crate) use causes::advice_on;
use relit_diff::{Marks, Side, Style, write_marked};
use word_diff::Expected;

use crate::matching::line_starts;
use crate::report::TOO_COMPLEX;
use crate::{CheckFile, Detail, Directive, Event, Kind, Outcome, Run, RunOptions, Source, Substitution};

const MOST_FAILURES: usize = 50;
/// How many searched lines are shown for a directive that resembles none of them.
const CONTEXT_LINES: usize = 4;
/// How many bytes of a long line are shown before its first difference, and in all.
const LEAD_BYTES: usize = 100;
const SHOWN_BYTES: usize = 400;
const GUTTER: usize = 12;

impl CheckFile {
    /// What `FileCheck --explain` prints for `input`, which comes from [`CheckFile::input`]. Empty if it passes.
    pub fn explain(&self, input: &Source, colored: bool) -> String {
        let run = self.run(input, RunOptions { detail: Detail::Matches, keep_going: true });
        let style = if colored { Style::Color } else { Style::Brackets };
        let explainer = Explainer { checks: self, input, run: &run, style };
        let mut failures: Vec<_> = run.failures().collect();
        failures.sort_by_key(|event| event.directive.line().unwrap_or(usize::MAX));
        let mut out = String::new();
        failures.iter().take(MOST_FAILURES).for_each(|event| explainer.failure(event, &mut out));
        if failures.len() > MOST_FAILURES {
            out += &format!("{} failures; the first {MOST_FAILURES} are shown\n", failures.len());
        } else if failures.len() > 1 {
            out += &format!("{} failures\n", failures.len());
        }
        out
    }
}

struct Explainer<'a> {
    checks: &'a CheckFile,
    input: &'a Source,
    run: &'a Run,
    style: Style,
}

impl Explainer<'_> {
    fn failure(&self, event: &Event, out: &mut String) {
        let directive = &event.directive;
        let source = self.checks.source_of(directive);
        let (line, column) = source.position(directive.pattern_range().start);
        self.style.paint("1", &format!("{}:{line}:{column}: ", source.name()), out);
        self.style.paint("1;31", "error: ", out);
        self.style.paint("1", &format!("{}: {}", self.checks.name_of(directive), self.complaint(event)), out);
        out.push('\n');
        self.comparison(event, out);
        let mut shown = Vec::new();
        for substitution in &event.substitutions {
            let name = self.name(event, substitution);
            let origin = self.definition_of(event, substitution).map_or(String::new(), |(definer, value)| {
                format!(
                    ", captured on input line {} by {}",
                    self.input.line_number(value.start),
                    self.describe(definer)
                )
            });
            if !shown.contains(&name) {
                let value = clip(&String::from_utf8_lossy(&substitution.value), &[]).0;
                self.note("with", &format!("{name} = `{value}`{origin}"), out);
                shown.push(name);
            }
        }
        self.causes(event).iter().for_each(|cause| self.note("why", cause, out));
        if directive.kind == Kind::Label && event.nearest.is_none() {
            self.note("note", "the directives under this label were not checked", out);
        }
        out.push('\n');
    }

    fn complaint(&self, event: &Event) -> String {
        let line = |position| self.input.line_number(position);
        let first = line(event.searched.start);
        let lines = match line(event.searched.end.saturating_sub(1).max(event.searched.start)) {
            last if last == first => format!("input line {first}"),
            last => format!("input lines {first}-{last}"),
        };
        match &event.outcome {
            Outcome::Excluded(found) => format!("forbidden text on input line {}", line(found.start)),
            Outcome::WrongLine(found) => {
                let wanted = first + usize::from(event.directive.kind != Kind::Same);
                format!("matches input line {}, but must match line {wanted}", line(found.start))
            }
            Outcome::Invalid(problems) => problems.iter().map(|(_, text)| &**text).collect::<Vec<_>>().join("; "),
            Outcome::TooComplex => TOO_COMPLEX.into(),
            _ if event.repetition > 1 => {
                format!("only {} of {} matches, and no more in {lines}", event.repetition - 1, event.directive.count)
            }
            _ => format!("no match in {lines}"),
        }
    }

    fn comparison(&self, event: &Event, out: &mut String) {
        let expected = Expected::new(self.checks, event);
        if let Outcome::Excluded(found) = &event.outcome {
            self.row("forbidden", &expected.text, &[], Side::Old, out);
            return self.input_line(self.input.line_around(found.start), Some(found.clone()), out);
        }
        let pattern = if event.directive.kind == Kind::Empty { "(an empty line)" } else { &expected.text };
        if let Some(nearest) = &event.nearest {
            let line = String::from_utf8_lossy(&self.input.text()[nearest.clone()]);
            let line = if self.checks.options().strict_whitespace { &line } else { line.trim_start_matches(' ') };
            let (missing, unwanted) = expected.differences(line);
            self.row("expected", pattern, &missing, Side::Old, out);
            self.row(&self.gutter(nearest.start), line, &unwanted, Side::New, out);
        } else {
            self.row("expected", pattern, &[], Side::Old, out);
        }
        if event.nearest.is_none() && matches!(event.outcome, Outcome::NotFound | Outcome::WrongLine(_)) {
            let starts =
                [event.searched.start].into_iter().chain(line_starts(self.input.text(), event.searched.clone()));
            let lines =
                starts.map(|start| self.input.line_around(start)).filter(|line| line.end > event.searched.start);
            let lines = lines.take_while(|line| line.start < event.searched.end).filter(|line| !line.is_empty());
            let count = if matches!(event.directive.kind, Kind::Next | Kind::Same) { 1 } else { CONTEXT_LINES };
            lines.take(count).for_each(|line| self.input_line(line, None, out));
        }
        if let Outcome::WrongLine(found) = &event.outcome {
            self.input_line(self.input.line_around(found.start), None, out);
        }
    }

    fn input_line(&self, line: Range<usize>, marked: Option<Range<usize>>, out: &mut String) {
        let text = |range: Range<usize>| String::from_utf8_lossy(&self.input.text()[range]);
        let marked = marked.map_or(line.end..line.end, |it| it.start..it.end.min(line.end));
        let (before, inside) = (text(line.start..marked.start), text(marked.clone()));
        let before = before.trim_start_matches(' ');
        let mark = before.len()..before.len() + inside.len();
        let whole = [before, &inside, &text(marked.end..line.end)].concat();
        self.row(&self.gutter(line.start), &whole, (!mark.is_empty()).then_some(mark).as_slice(), Side::New, out);
    }

    fn gutter(&self, position: usize) -> String {
        format!("line {}", self.input.line_number(position))
    }

    fn row(&self, gutter: &str, text: &str, marks: &[Range<usize>], side: Side, out: &mut String) {
        self.style.paint("2", &format!("{gutter:>GUTTER$} | "), out);
        let (text, marks) = clip(text, marks);
        write_marked(&text, &marks, side, self.style, out);
        out.push('\n');
    }

    fn note(&self, kind: &str, text: &str, out: &mut String) {
        self.style.paint("1;36", &format!("{kind:>GUTTER$}: "), out);
        self.style.paint("", text, out);
        out.push('\n');
    }

    fn describe(&self, directive: &Directive) -> String {
        let place = directive.line().map_or("the command line".into(), |line| format!("line {line}"));
        format!("the {} on {place}", self.checks.name_of(directive))
    }

    fn name(&self, event: &Event, substitution: &Substitution) -> String {
        String::from_utf8_lossy(&self.checks.source_of(&event.directive).text()[substitution.name.clone()]).into()
    }

    /// The directive that last captured a variable before `event`, and where in the input.
    fn definition_of(&self, event: &Event, substitution: &Substitution) -> Option<(&Directive, Range<usize>)> {
        let text = |event: &Event, name: &Range<usize>| &self.checks.source_of(&event.directive).text()[name.clone()];
        let name = text(event, &substitution.name);
        let earlier = &self.run.events[..self.run.events.element_offset(event)?];
        earlier.iter().rev().find_map(|earlier| {
            let capture = earlier.captures.iter().find(|capture| text(earlier, &capture.name) == name)?;
            Some((&earlier.directive, capture.value.clone()))
        })
    }
}

/// Cuts a long line down to what surrounds its first mark.
fn clip(text: &str, marks: &[Range<usize>]) -> (String, Marks) {
    const CUT: &str = "…";
    if text.len() <= SHOWN_BYTES {
        return (text.into(), marks.into());
    }
    let start = text.floor_char_boundary(marks.first().map_or(0, |mark| mark.start.saturating_sub(LEAD_BYTES)));
    let end = text.floor_char_boundary(start + SHOWN_BYTES);
    let (head, tail) = (if start > 0 { CUT } else { "" }, if end < text.len() { CUT } else { "" });
    let shift = |position: usize| position.min(end) - start + head.len();
    let marks = marks.iter().filter(|mark| mark.start < end).map(|mark| shift(mark.start)..shift(mark.end));
    ([head, &text[start..end], tail].concat(), marks.collect())
}
