//! The edits that may repair one failed directive: another order, other words, or new lines above it.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use relit_filecheck::written::Written;
use relit_filecheck::{Event, Kind};

use super::merge::{Alignment, Reach, Setting};
use crate::language::{Language, Role, indent_of, leading_symbol};
use crate::update::pattern::{self, Pattern, Values};
use crate::update::render::Renderer;
use crate::update::{Caution, CheckRun, Checked, Context};
use crate::{Document, Edit};

/// How alike a pattern and a line must be for one to be taken as the other's successor.
const MIN_SIMILARITY: f64 = 0.5;
/// Less will do where the position leaves no doubt, as after `CHECK-NEXT`.
const MIN_SIMILARITY_IN_PLACE: f64 = 0.2;
/// How many lines are compared with a pattern, and how many of the best are tried.
const MAX_SEARCHED: usize = 400;
const MAX_TRIED: usize = 3;
/// Past how many others a directive is moved.
const MAX_MOVE: usize = 40;

/// A failed directive, and what was known when it failed.
pub struct Failure<'a> {
    document: &'a Document<'a>,
    view: &'a Checked,
    event: &'a Event,
    context: &'a Context,
    /// All directives of its command, and its own index among them.
    directives: Vec<Written<'a>>,
    own: usize,
    output: Vec<&'a str>,
    /// The index of the line on which the search for it started.
    first: usize,
    matches: Vec<(usize, usize, &'a Event)>,
    values: Values,
    renderer: Renderer<'a>,
}

impl<'a> Failure<'a> {
    pub fn new(
        document: &'a Document,
        run: &'a CheckRun,
        view: &'a Checked,
        event: &'a Event,
        context: &'a Context,
        taken: &HashSet<String>,
    ) -> Self {
        let (input, language) = (view.output(), view.language);
        let (line, output, matches) =
            (event.directive.line().unwrap_or(1), Vec::from_iter(input.lines()), view.matches());
        let first = view.line_index(event.searched.start);
        // Another function's `%0` is not this one's.
        let starts_function =
            |&index: &usize| output.get(index).is_some_and(|line| language.function_name(line).is_some());
        let function_start = (0..=first).rfind(starts_function).unwrap_or(0);
        let names = document.text.split("[[").skip(1).map(|rest| rest.split([':', ']']).next().unwrap_or_default());
        let mut renderer =
            Renderer::new(language, &context.escapes, names.map(String::from).chain(taken.iter().cloned()).collect());
        let mut values = pattern::defined_by(view.checks.options());
        for &(_, index, earlier) in matches.iter().filter(|&&(other, ..)| other < line) {
            for (name, range) in view.captures(earlier, input) {
                let (before, value, after) = (&input[..range.start], &input[range.clone()], &input[range.end..]);
                let sigil = match before.strip_suffix(['%', '^', '#', '!']) {
                    Some(rest) => &before[rest.len()..],
                    None if language == Language::LlvmIr && before.ends_with('\n') && after.starts_with(':') => "%",
                    None => "",
                };
                let (key, written) = (format!("{sigil}{value}"), format!("[[{name}]]"));
                if values.insert(name, value.to_owned()).is_some() {
                    renderer.uses.retain(|_, known| !known.ends_with(&written));
                }
                if index >= function_start || key.starts_with(['#', '!']) {
                    renderer.uses.insert(key, format!("{sigil}{written}"));
                }
            }
        }
        let source = view.checks.source().text();
        for number in event.substitutions.iter().filter(|it| it.is_numeric) {
            let start = number.name.start - usize::from(source[..number.name.start].ends_with(b"#"));
            let [name, value] =
                [&source[start..number.name.end], &number.value].map(|it| String::from_utf8_lossy(it).into_owned());
            values.insert(name, value);
        }
        let directives = run.directives(document.text);
        let own = directives.partition_point(|it| it.index + 1 < line).min(directives.len() - 1);
        Failure { document, view, event, context, directives, own, output, first, matches, values, renderer }
    }

    /// Sets of edits that may repair it, the likeliest first.
    pub fn guesses(&self) -> Vec<Vec<Edit>> {
        [self.moves(), self.rewordings(), Vec::from_iter(self.deletion())].concat()
    }

    fn pattern(&self, index: usize) -> Pattern<'a> {
        let directive = &self.directives[index];
        Pattern { text: &self.document.text[directive.pattern.clone()], is_literal: directive.is_literal }
    }

    /// The number of its line.
    fn line(&self) -> usize {
        self.directives[self.own].index + 1
    }

    fn fits(&self, directive: usize, lines: Range<usize>) -> bool {
        let pattern = self.pattern(directive).compile(&self.values, self.view.checks.options());
        pattern.is_some_and(|pattern| {
            self.output.get(lines).unwrap_or_default().iter().any(|line| pattern.find(line).is_some())
        })
    }

    /// The directives about one line each that can change places with it: each with the SAMEs right below it.
    fn statements(&self) -> Vec<Range<usize>> {
        let own = &self.directives[self.own];
        let can_move = |&index: &usize| {
            let it = &self.directives[index];
            let is_attached = it.kind == Kind::Same && self.directives[index - 1].index + 1 == it.index;
            (is_attached || matches!(it.kind, Kind::Plain | Kind::Next))
                && (it.count, it.prefix, it.is_literal) == (1, own.prefix, own.is_literal)
        };
        let start = (0..self.own).rev().take(MAX_MOVE).take_while(can_move).last().unwrap_or(self.own);
        let end = (self.own..self.directives.len())
            .take(MAX_MOVE)
            .take_while(can_move)
            .last()
            .map_or(self.own, |last| last + 1);
        let heads =
            Vec::from_iter((start..end).filter(|&index| self.directives[index].kind != Kind::Same).chain([end]));
        heads.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The output has the same lines in another order. Patterns move, and `CHECK:` or `CHECK-NEXT:` stays in place.
    fn moves(&self) -> Vec<Vec<Edit>> {
        let statements = self.statements();
        let Some(own) = statements.iter().position(|it| it.start == self.own) else { return Vec::new() };
        let last_to_front = |moved: Range<usize>| {
            let slot =
                |it: &Range<usize>| self.directives[it.start].pattern.start..self.directives[it.end - 1].pattern.end;
            let slots: Vec<_> = statements[moved].iter().map(slot).collect();
            let texts =
                slots.iter().cycle().skip(slots.len() - 1).map(|slot| self.document.text[slot.clone()].to_owned());
            slots.iter().cloned().zip(texts).map(|(range, text)| Edit { range, text }).collect()
        };
        let is_next = self.event.directive.kind == Kind::Next;
        let takes_its_line =
            |&later: &usize| is_next && self.fits(statements[later].start, self.first + 1..self.first + 2);
        let is_behind_its_line = |&earlier: &usize| {
            let at =
                self.matches.partition_point(|&(line, ..)| line <= self.directives[statements[earlier].start].index);
            let above = at.checked_sub(1).map_or(0, |above| self.matches[above].1 + 1);
            self.matches.get(at).is_some_and(|&(_, index, _)| self.fits(self.own, above..index))
        };
        let pulled = (own + 1..statements.len()).filter(takes_its_line).take(MAX_TRIED).map(|later| own..later + 1);
        let pushed = (0..own).rev().filter(is_behind_its_line).take(MAX_TRIED).map(|earlier| earlier..own + 1);
        pulled.chain(pushed).map(last_to_front).collect()
    }

    /// A generated check goes with its line. One under no label was added by hand.
    fn deletion(&self) -> Option<Vec<Edit>> {
        let is_chained =
            [self.own, self.own + 1].iter().all(|&it| self.directives.get(it).is_some_and(|it| it.kind == Kind::Next));
        let is_labelled = self.directives[..self.own].iter().any(|it| it.kind == Kind::Label);
        let is_gone = self.context.is_generated
            && is_labelled
            && is_chained
            && self.fits(self.own + 1, self.first + 1..self.first + 2);
        is_gone.then(|| vec![self.document.remove(self.line() - 1)])
    }

    /// The lines that it may have been meant for, the likeliest first.
    fn candidates<'s>(&'s self, setting: &'s Setting) -> Vec<(usize, Alignment<'s>)> {
        let (event, kind, first) = (self.event, self.event.directive.kind, self.first);
        let pattern = self.pattern(self.own).text;
        let column = event.searched.start - self.view.input.line_around(event.searched.start).start;
        let next_match = self.matches.iter().find(|&&(line, ..)| line > self.line());
        let chained = next_match.filter(|(line, _, next)| {
            next.directive.kind == Kind::Next
                && self.directives.get(self.own + 1).is_some_and(|it| it.index + 1 == *line)
        });
        let above_next = chained.and_then(|&(_, index, _)| index.checked_sub(1));
        let (in_place, lines) = match kind {
            Kind::Same => (Some(first), first..first + 1),
            Kind::Next => (Some(first + 1), first + 1..self.last_line() + 1),
            _ => (above_next.filter(|_| kind == Kind::Plain), first..self.last_line() + 1),
        };
        let nearest =
            event.nearest.as_ref().map(|it| self.view.line_index(it.start)).filter(|index| lines.contains(index));
        let is_candidate = |&index: &usize| {
            index < self.output.len() && (kind != Kind::Label || self.may_be_label(pattern, self.output[index]))
        };
        let indices: BTreeSet<usize> =
            lines.filter(is_candidate).take(MAX_SEARCHED).chain(nearest.filter(is_candidate)).collect();
        let align = |index: usize| {
            let start = if index == first { self.output[index].floor_char_boundary(column) } else { 0 };
            (index, Alignment::new(pattern, self.output[index], start, setting))
        };
        let mut candidates: Vec<(usize, Alignment)> = indices.into_iter().map(align).collect();
        // Between two lines that are pinned down, anything will do.
        let is_hemmed_in = kind == Kind::Next && above_next == in_place;
        candidates.retain(|(index, it)| {
            is_hemmed_in
                || it.similarity() >= if in_place == Some(*index) { MIN_SIMILARITY_IN_PLACE } else { MIN_SIMILARITY }
        });
        candidates.sort_by(|(_, a), (_, b)| b.similarity().total_cmp(&a.similarity()));
        candidates.truncate(MAX_TRIED);
        candidates
    }

    fn rewordings(&self) -> Vec<Vec<Edit>> {
        let (kind, pattern) = (self.event.directive.kind, self.pattern(self.own));
        let (language, options) = (self.view.language, self.view.checks.options());
        let setting = Setting {
            values: &self.values,
            language,
            escapes: &self.context.escapes,
            options,
            is_literal: pattern.is_literal,
        };
        // A label can hold no capture, and a pattern with no operands should not gain them.
        let reaches: &[Reach] = match kind {
            Kind::Label => &[Reach::Words, Reach::End],
            _ if self.context.caution(pattern.text) > Caution::None => &[Reach::Line, Reach::End, Reach::Words],
            _ if pattern.text.contains(' ') => &[Reach::End, Reach::Words],
            _ => &[Reach::Words, Reach::End],
        };
        let mut guesses = Vec::new();
        for (index, alignment) in self.candidates(&setting) {
            for &reach in reaches {
                let write = |renderer: &mut Renderer| {
                    let skipped = (self.first + 1..index).filter(|_| kind == Kind::Next);
                    let inserted: Vec<String> = skipped.map(|skipped| self.next_line(skipped, renderer)).collect();
                    let edit = Edit {
                        range: self.directives[self.own].pattern.clone(),
                        text: alignment.merge(reach, renderer)?,
                    };
                    Some(vec![self.document.insert(self.line() - 1, inserted), edit])
                };
                let mut trial = self.renderer.clone();
                let Some(plain) = write(&mut trial) else { continue };
                if !trial.pinned.is_empty() && kind != Kind::Label {
                    let mut renderer = self.renderer.clone();
                    let mut edits = self.capture_definitions(&trial.pinned, index, &mut renderer);
                    edits.extend(write(&mut renderer).into_iter().flatten());
                    guesses.push(edits);
                }
                guesses.push(plain);
            }
        }
        guesses
    }

    /// The index of the last input line that can be this directive's: where the next one matched, or just above.
    fn last_line(&self) -> usize {
        let next =
            self.matches.iter().find(|&&(line, _, event)| line > self.line() && event.directive.kind != Kind::Same);
        let searched = self.view.line_index(self.event.searched.end.saturating_sub(1).max(self.event.searched.start));
        next.map_or(searched, |&(_, index, event)| {
            let may_share = event.directive.kind != Kind::Next && self.event.directive.kind != Kind::Next;
            searched.min(index.saturating_sub(usize::from(!may_share)))
        })
    }

    /// A label for `@f` must not become one for `@g`, unless `@f` was renamed.
    fn may_be_label(&self, pattern: &str, line: &str) -> bool {
        let language = self.view.language;
        let symbol =
            pattern.match_indices('@').map(|(at, _)| leading_symbol(&pattern[at + 1..])).find(|it| !it.is_empty());
        let Some(name) = symbol.or_else(|| language.function_name(pattern)) else { return true };
        let bare = |name: &'_ str| name.trim_start_matches('_').to_owned();
        let is_defined = |name| {
            self.document.lines.iter().any(|line| Language::Mlir.function_name(line).map(bare) == Some(bare(name)))
        };
        language
            .function_name(line)
            .is_some_and(|other| bare(other) == bare(name) || (!is_defined(name) && is_defined(other)))
    }

    /// A directive that is set out as the failed one is.
    fn directive(&self, suffix: &str, pattern: &str) -> String {
        let own = &self.directives[self.own];
        let lead = match &self.document.text[self.document.start_of(own.index)..own.head.start] {
            code if code.contains(char::is_alphanumeric) => [indent_of(code), self.document.comment_leader()].concat(),
            lead => lead.to_owned(),
        };
        let head = format!("{}{suffix}:", own.prefix);
        let options = self.view.checks.options();
        if options.strict_whitespace && options.match_full_lines {
            return format!("{lead}{head}{pattern}");
        }
        let gap = &self.document.text[own.head.end..own.pattern.start];
        let width = if gap.len() > 1 && !gap.contains('\t') { own.head.len() + gap.len() - 1 } else { 0 };
        format!("{lead}{head:width$}{}{pattern}", if gap.contains('\t') { gap } else { " " }).trim_end().to_owned()
    }

    /// A directive for all of the line at `index`, right after that for the line above.
    fn next_line(&self, index: usize, renderer: &mut Renderer) -> String {
        match self.output[index] {
            "" => self.directive("-EMPTY", ""),
            blank if blank.trim().is_empty() => self.directive("-NEXT", "{{ +$}}"),
            line if self.view.checks.options().match_full_lines => {
                self.directive("-NEXT", &renderer.render_full(line, self.view.checks.options()))
            }
            line => self.directive("-NEXT", &renderer.render_rest(line, 0)),
        }
    }

    /// New directives that capture `values` where they are defined, above the input line at `used_on`.
    fn capture_definitions(&self, values: &[String], used_on: usize, renderer: &mut Renderer) -> Vec<Edit> {
        let language = self.view.language;
        let function_start =
            (0..used_on).rfind(|&index| language.function_name(self.output[index]).is_some()).unwrap_or(0);
        let definition = |value: &String| {
            (function_start..used_on).rev().find_map(|index| {
                let line = self.output[index];
                let found =
                    language.tokens(line).into_iter().find(|it| it.is_definition() && it.key(line) == *value)?;
                Some((index, found.range.start, found.range.end))
            })
        };
        let mut definitions: Vec<(usize, usize, usize)> = values.iter().filter_map(definition).collect();
        definitions.sort_unstable();
        let mut edits = Vec::new();
        for same_line in definitions.chunk_by(|a, b| a.0 == b.0) {
            let ((index, start, _), (_, _, end)) = (same_line[0], same_line[same_line.len() - 1]);
            let above = self.matches.iter().rfind(|&&(line, other, _)| line < self.line() && other <= index);
            let Some(&(line, matched_on, event)) = above else { continue };
            let following = self.view.checks.directives().iter().filter(|other| other.line() > Some(line));
            let unordered: Vec<_> = following.take_while(|other| matches!(other.kind, Kind::Not | Kind::Dag)).collect();
            let matched_to =
                event.outcome.found().map_or(0, |found| found.end - self.view.input.line_around(found.start).start);
            // A new directive would split a group of DAGs.
            if event.directive.kind == Kind::Dag || unordered.iter().any(|other| other.kind == Kind::Dag) {
                continue;
            }
            let text = self.output[index];
            let added = if matched_on < index {
                // What the operands are is not this directive's business, so it ends at the op's name.
                let operand =
                    language.tokens(text).into_iter().find(|it| matches!(it.role, Role::Value | Role::Target));
                let operands = operand.map_or(language.code(text).end, |it| it.range.start).max(end);
                self.directive("", renderer.render(text, indent_of(text).len()..operands).trim_end())
            } else if matched_to <= start {
                let part = text.ceil_char_boundary(matched_to)..text.ceil_char_boundary(end + 1);
                self.directive("-SAME", renderer.render(text, part).trim())
            } else {
                continue;
            };
            // It divides the range of the NOTs after it, so they go on both sides.
            let nots = unordered.iter().filter_map(|not| Some(self.document.lines[not.line()? - 1].to_owned()));
            edits.push(self.document.insert(line, nots.chain([added])));
        }
        edits
    }
}
