//! `--dump-input`: the input, with each event marked under the lines that it concerns.

use std::io;
use std::ops::Range;

use hashbrown::HashMap;

use super::Report;
use super::messages::TOO_COMPLEX;
use crate::diagnostic::{Color, Terminal};
use crate::{Directive, Kind, Outcome};

/// Which lines are shown. A later variant shows more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DumpFilter {
    Error,
    Annotation,
    AnnotationFull,
    All,
}

pub(crate) struct DumpOptions {
    pub filter: DumpFilter,
    /// How many lines are shown around those that the filter picks.
    pub context: usize,
    /// Whether good matches are marked, so that the input that none covers can be coloured.
    pub is_verbose: bool,
}

/// The dots that stand for skipped lines. No more lines than this are shown as they are.
const ELLIPSIS_HEIGHT: usize = 3;

#[derive(Clone, Copy)]
struct Style {
    lead: u8,
    color: Color,
    note: &'static str,
    is_error: bool,
}

const fn style(lead: u8, color: Color, note: &'static str, is_error: bool) -> Style {
    Style { lead, color, note, is_error }
}

const FOUND: Style = style(b'^', Color::Green, "", false);
const FUZZY: Style = style(b'?', Color::Magenta, "possible intended match", true);
const WRONG_LINE: Style = style(b'!', Color::Red, "error: match on wrong line", true);

fn style_of(outcome: &Outcome) -> Style {
    match outcome {
        Outcome::Found(_) => FOUND,
        Outcome::WrongLine(_) => WRONG_LINE,
        Outcome::Excluded(_) => style(b'!', Color::Red, "error: no match expected", true),
        Outcome::Discarded { .. } => style(b'!', Color::Cyan, "discard: overlaps earlier match", false),
        Outcome::Absent => style(b'X', Color::Green, "", false),
        Outcome::NotFound => style(b'X', Color::Red, "error: no match found", true),
        Outcome::Invalid(_) => style(b'X', Color::Red, "error: match failed for invalid pattern", true),
        Outcome::TooComplex => style(b'X', Color::Red, TOO_COMPLEX, true),
    }
}

/// One marked range of the input, which may span lines.
struct Annotation {
    label: String,
    style: Style,
    /// Stands in place of the style's note.
    note: Option<String>,
    first_line: usize,
    last_line: usize,
    /// Columns count from 1.
    start_column: usize,
    end_column: usize,
}

impl Annotation {
    fn columns_on(&self, line: usize) -> Range<usize> {
        let start = if line == self.first_line { self.start_column } else { 1 };
        start..if line == self.last_line { self.end_column } else { usize::MAX }
    }
}

impl Report<'_> {
    pub fn write_dump(&self, terminal: &mut Terminal, options: &DumpOptions) -> io::Result<()> {
        let (input, checks) = (self.input.name(), self.checks.source().name());
        writeln!(terminal.out, "\nInput file: {input}\nCheck file: {checks}\n")?;
        writeln!(terminal.out, "-dump-input=help explains the following input dump.\n\nInput was:\n<<<<<<")?;
        let annotations = self.annotations();
        let mut lines: Vec<&[u8]> = self.input.text().split_inclusive(|&byte| byte == b'\n').collect();
        let label_width = annotations.iter().map(|annotation| annotation.label.len()).max().unwrap_or(0);
        let label_width = label_width.max(lines.len().max(1).ilog10() as usize + 1) + 3;
        let last_annotated = annotations.iter().map(|annotation| annotation.last_line).max().unwrap_or(0);
        lines.resize(lines.len().max(last_annotated), b"");

        let is_shown = shown_lines(&annotations, lines.len(), options);
        let mut upcoming: Vec<usize> = (0..annotations.len()).collect();
        upcoming.sort_by_key(|&index| std::cmp::Reverse(annotations[index].first_line));
        let mut open: Vec<usize> = Vec::new();
        let mut dump = Dump { terminal, label_width, colors_unmatched: options.is_verbose };
        let mut first = 1;
        for alike in is_shown.chunk_by(|first, second| first == second) {
            let numbers = first..first + alike.len();
            first = numbers.end;
            while let Some(index) = upcoming.pop_if(|index| annotations[*index].first_line < numbers.start) {
                open.push(index);
            }
            let mut rows = Vec::new();
            for number in numbers {
                while let Some(index) = upcoming.pop_if(|index| annotations[*index].first_line == number) {
                    open.push(index);
                }
                open.retain(|&index| annotations[index].last_line >= number);
                open.sort_unstable();
                rows.push((number, open.iter().map(|&index| &annotations[index]).collect::<Vec<_>>()));
                if alike[0] {
                    rows.drain(..).try_for_each(|(number, marks)| dump.line(number, lines[number - 1], &marks))?;
                } else if rows.iter().map(|(_, marks)| 1 + marks.len()).sum::<usize>() > ELLIPSIS_HEIGHT {
                    rows.clear();
                    dump.ellipsis()?;
                    break;
                }
            }
            rows.iter().try_for_each(|(number, marks)| dump.line(*number, lines[number - 1], marks))?;
        }
        writeln!(terminal.out, ">>>>>>")
    }

    fn annotations(&self) -> Vec<Annotation> {
        let mut marks: Vec<(&Directive, Style, Range<usize>, Option<String>)> = Vec::new();
        for &(event, intended) in &self.events {
            let (directive, style) = (&event.directive, style_of(&event.outcome));
            let is_wrong_line = matches!(event.outcome, Outcome::WrongLine(_));
            let of_its_match = marks.iter().rev().take_while(|mark| is_wrong_line && key(mark.0) == key(directive));
            let first_of_its_match = marks.len() - of_its_match.count();
            if first_of_its_match < marks.len() {
                marks[first_of_its_match..].iter_mut().for_each(|mark| mark.1 = WRONG_LINE);
                continue;
            }
            marks.push((directive, style, event.outcome.found().unwrap_or(event.searched.clone()), None));
            if let Outcome::Invalid(problems) = &event.outcome {
                let start = event.searched.start;
                marks.extend(problems.iter().map(|(_, text)| (directive, style, start..start, Some(text.clone()))));
            }
            if !is_wrong_line {
                marks.extend(self.variable_notes(event).map(|(range, text)| (directive, style, range, Some(text))));
            }
            marks.extend(intended.map(|position| (directive, FUZZY, position..position, None)));
        }
        let mut counts: HashMap<_, (usize, usize)> = HashMap::new();
        marks.iter().for_each(|mark| counts.entry(key(mark.0)).or_default().1 += 1);
        let annotations = marks.into_iter().map(|(directive, mut style, range, note)| {
            let (seen, total) = counts.entry(key(directive)).or_default();
            let label = if *total > 1 { format!("{}'{seen}", label(directive)) } else { label(directive) };
            *seen += 1;
            let (start, end) = (self.input.position(range.start), self.input.position(range.end));
            if note.is_some() && start == end {
                style.lead = b' ';
            }
            let (first_line, start_column) = start;
            let (last_line, end_column) = match end {
                (line, column) if line == first_line => (line, column.max(start_column + 1)),
                (line, 1) => (line - 1, usize::MAX),
                end => end,
            };
            Annotation { label, style, note, first_line, last_line, start_column, end_column }
        });
        annotations.collect()
    }
}

/// What tells directives apart.
fn key(directive: &Directive) -> (Option<u32>, usize) {
    (directive.line().is_none().then_some(directive.origin), directive.pattern_range().start)
}

fn label(directive: &Directive) -> String {
    let kind = match directive.kind {
        Kind::Plain if directive.count > 1 => "count".into(),
        Kind::Plain => "check".into(),
        Kind::EndOfInput => "eof".into(),
        kind => kind.suffix()[1..].to_ascii_lowercase(),
    };
    match directive.line() {
        Some(line) => format!("{kind}:{line}"),
        None => format!("{kind}:imp{}", directive.origin + 1),
    }
}

fn shown_lines(annotations: &[Annotation], count: usize, options: &DumpOptions) -> Vec<bool> {
    let picked = annotations.iter().filter(|it| options.filter != DumpFilter::Error || it.style.is_error);
    let mut stretches: Vec<_> = picked
        .map(|it| {
            (it.first_line, if options.filter == DumpFilter::AnnotationFull { it.last_line } else { it.first_line })
        })
        .collect();
    stretches.sort_unstable();
    let mut is_shown = vec![options.filter == DumpFilter::All; count];
    let mut done = 0;
    for (first, last) in stretches {
        let start = (first - 1).saturating_sub(options.context).max(done);
        done = last.saturating_add(options.context).clamp(start, count);
        is_shown[start..done].fill(true);
    }
    is_shown
}

struct Dump<'a, 'b> {
    terminal: &'a mut Terminal<'b>,
    label_width: usize,
    colors_unmatched: bool,
}

impl Dump<'_, '_> {
    fn ellipsis(&mut self) -> io::Result<()> {
        for _ in 0..ELLIPSIS_HEIGHT {
            self.terminal.paint(Color::Grey, format!("{:>1$}", ".", self.label_width))?;
            writeln!(self.terminal.out)?;
        }
        Ok(())
    }

    fn line(&mut self, number: usize, text: &[u8], annotations: &[&Annotation]) -> io::Result<()> {
        self.terminal.paint(Color::Grey, format!("{number:>0$}: ", self.label_width))?;
        let mut shown = text.to_vec();
        if let Some(newline @ b'\n') = shown.last_mut() {
            *newline = b' ';
        }
        self.terminal.set(Color::Plain)?;
        if self.colors_unmatched && self.terminal.colored {
            self.write_with_matches(number, &shown, annotations)?;
        } else {
            self.terminal.out.write_all(&shown)?;
        }
        self.terminal.reset()?;
        writeln!(self.terminal.out)?;
        for annotation in annotations {
            let columns = annotation.columns_on(number);
            let is_first = number == annotation.first_line;
            let mut row = format!("{:<1$}  ", annotation.label, self.label_width).into_bytes();
            let margin = row.len();
            row.resize(margin + columns.start - 1, b' ');
            row.push(if is_first { annotation.style.lead } else { b'~' });
            row.resize(row.len().max(margin + text.len().min(columns.end - 1)), b'~');
            let note = annotation.note.as_deref().unwrap_or(annotation.style.note);
            if is_first && !note.is_empty() {
                row.resize(row.len().max(margin + text.len()) + 1, b' ');
                row.extend_from_slice(note.as_bytes());
            }
            row.push(b'\n');
            self.terminal.paint(annotation.style.color, row)?;
        }
        Ok(())
    }

    fn write_with_matches(&mut self, number: usize, text: &[u8], annotations: &[&Annotation]) -> io::Result<()> {
        let mut is_matched = vec![false; text.len()];
        for annotation in annotations.iter().filter(|it| it.style.color == Color::Green && it.style.lead != b'X') {
            let columns = annotation.columns_on(number);
            is_matched.iter_mut().take(columns.end - 1).skip(columns.start - 1).for_each(|matched| *matched = true);
        }
        self.terminal.set(Color::CyanBackground)?;
        let mut start = 0;
        for alike in is_matched.chunk_by(|first, second| first == second) {
            match alike[0] {
                true => self.terminal.reset()?,
                false if start > 0 => self.terminal.set(Color::CyanBackground)?,
                false => {}
            }
            self.terminal.out.write_all(&text[start..start + alike.len()])?;
            start += alike.len();
        }
        Ok(())
    }
}

pub(crate) fn write_dump_help(terminal: &mut Terminal) -> io::Result<()> {
    writeln!(terminal.out, "The following description was requested by -dump-input=help to")?;
    writeln!(terminal.out, "explain the input dump printed by FileCheck.\n")?;
    writeln!(terminal.out, "The dump shows the input, and under each line what the directives made of it.\n")?;
    let legend = [
        (Color::Plain, "12:", "starts line 12 of the input; the space at its end stands for the line break"),
        (Color::Plain, "next:7", "starts a row about the NEXT directive on line 7 of the check file"),
        (Color::Plain, "next:7'1", "the same, where that directive has several rows; they count from 0"),
        (Color::Plain, "not:imp2", "starts a row about the second --implicit-check-not"),
        (Color::Green, "^~~", "a good match (shown with -v)"),
        (Color::Red, "!~~", "a match on the wrong line, or of a NOT"),
        (Color::Cyan, "!~~", "a DAG match that was dropped for overlapping another (shown with -vv)"),
        (Color::Red, "X~~", "the range in which a directive found nothing"),
        (Color::Green, "X~~", "the range in which a NOT found nothing (shown with -vv)"),
        (Color::Magenta, "?", "what a failed directive may have been meant to match"),
        (Color::Grey, "...", "lines left out by --dump-input-filter and --dump-input-context"),
    ];
    for (color, mark, meaning) in legend {
        terminal.paint(color, format!("  {mark:<10}"))?;
        writeln!(terminal.out, "{meaning}")?;
    }
    writeln!(terminal.out, "\nTo see more:")?;
    writeln!(terminal.out, "  - flags can also come from FILECHECK_OPTS, such as '--dump-input-filter=all -vv'")?;
    writeln!(terminal.out, "  - colors are on for a terminal or with --color; with -v they shade unmatched input")
}
