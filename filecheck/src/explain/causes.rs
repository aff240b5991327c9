//! Says why a directive failed, where the events or the pattern give it away.

use std::ops::Range;

use memchr::memmem;

use super::Explainer;
use crate::diagnostic::Diagnostic;
use crate::parse::Piece;
use crate::regex::escapes::perl_escape;
use crate::{Directive, Error, Event, Kind, Outcome};

/// Characters that a reader cannot tell from nothing, or from a space.
const INVISIBLE: [(&str, &str); 4] = [
    ("\u{feff}", "a byte order mark"),
    ("\u{a0}", "a no-break space"),
    ("\u{200b}", "a zero-width space"),
    ("\x1b[", "terminal colour codes"),
];

/// Advice on a check file that was refused.
pub(crate) fn advice_on(error: &Error) -> Option<&'static str> {
    let Some(Diagnostic::Located { message, line, .. }) = error.diagnostics.first() else { return None };
    let is_about_variable = ["variable", "whitespace", "]]"].iter().any(|word| message.contains(word));
    let (numeric, other) = (memmem::find(line, b"[[#"), memmem::find(line, b"[["));
    (is_about_variable && numeric.is_none() && other.is_some()).then_some(
        "why: `[[` starts a variable. To match the brackets themselves, add {LITERAL}, as in `CHECK{LITERAL}:`, \
         or write {{\\[\\[}}",
    )
}

impl Explainer<'_> {
    pub(super) fn causes(&self, event: &Event) -> Vec<String> {
        let directive = &event.directive;
        if !matches!(event.outcome, Outcome::NotFound | Outcome::WrongLine(_) | Outcome::Invalid(_)) {
            return Vec::new();
        }
        let escape = self.regexes(directive).find_map(perl_escape).map(|(_, advice)| advice);
        let causes = [self.needs_literal(event), escape, self.misplaced(event), self.greedy_variable(event)];
        causes.into_iter().flatten().chain(self.hard_to_see(event)).collect()
    }

    fn regexes(&self, directive: &Directive) -> impl Iterator<Item = &[u8]> {
        self.checks.pieces_of(directive).iter().filter_map(|piece| match *piece {
            Piece::Regex { regex, .. } => Some(&*self.checks.patterns.regexes[regex as usize].1),
            _ => None,
        })
    }

    /// `.*` or `.+`, if the pattern has one.
    fn greedy_regex(&self, directive: &Directive) -> Option<&'static str> {
        [".*", ".+"]
            .into_iter()
            .find(|greedy| self.regexes(directive).any(|it| memmem::find(it, greedy.as_bytes()).is_some()))
    }

    fn needs_literal(&self, event: &Event) -> Option<String> {
        let (directive, pattern) = (&event.directive, self.checks.pattern_of(&event.directive));
        self.checks.pieces_of(directive).first()?;
        let at = event.searched.start + memmem::find(&self.input.text()[event.searched.clone()], pattern)?;
        let meaning =
            if memmem::find(pattern, b"[[").is_some() { "`[[` starts a variable" } else { "`{{` starts a regex" };
        let (line, name) = (self.input.line_number(at), self.checks.name_of(directive));
        Some(format!("input line {line} has this very text, but {meaning}; write `{name}{{LITERAL}}:`"))
    }

    fn misplaced(&self, event: &Event) -> Option<String> {
        let found = event.elsewhere.as_ref()?;
        let line = self.input.line_number(found.start);
        let taker = self.match_over(found).map(|taken| &taken.directive);
        let label = self.label_before(found.start);
        if event.directive.kind != Kind::Label
            && label.map(|it| it.start) != self.label_before(event.searched.start).map(|it| it.start)
        {
            let place = label.map_or("before the first label".into(), |it| format!("under {}", self.describe(it)));
            return taker.is_none().then(|| format!("it matches input line {line}, but that is {place}"));
        }
        let Some(taker) = taker else {
            return Some(format!("it matches input line {line}, which comes before the previous match"));
        };
        let is_on_same_line = line == self.input.line_number(event.searched.start);
        Some(match self.greedy_regex(taker).filter(|_| is_on_same_line && event.directive.kind != Kind::Dag) {
            Some(greedy) => format!(
                "the `{greedy}` of {} swallowed it on input line {line}: it takes as much as it can",
                self.describe(taker)
            ),
            // A line that merely looks the same, and that has its own directive, explains nothing.
            None if event.nearest.is_some() && event.directive.kind != Kind::Dag => return None,
            None => format!("it matches input line {line}, but {} took that", self.describe(taker)),
        })
    }

    fn greedy_variable(&self, event: &Event) -> Option<String> {
        let line = event.nearest.clone().map(|line| &self.input.text()[line]);
        event.substitutions.iter().find_map(|substitution| {
            let (definer, _) = self.definition_of(event, substitution)?;
            let greedy = self.greedy_regex(definer)?;
            let is_several_words = substitution.value.iter().any(|byte| b" ,".contains(byte));
            let is_on_line = line.is_some_and(|line| memmem::find(line, &substitution.value).is_some());
            let name = self.name(event, substitution);
            (is_several_words && !is_on_line).then(|| {
                format!("the `{greedy}` that captured {name} may have swallowed too much; try `[^ ,]+` in its place")
            })
        })
    }

    fn hard_to_see(&self, event: &Event) -> Vec<String> {
        let pattern = self.checks.pattern_of(&event.directive);
        let line = event.nearest.clone().map_or(&[][..], |line| &self.input.text()[line]);
        let has = |text, character: &str| memmem::find(text, character.as_bytes()).is_some();
        let differing = INVISIBLE.iter().filter(|(character, _)| has(pattern, character) != has(line, character));
        let mut causes: Vec<_> = differing
            .map(|(character, name)| {
                format!("the {} holds {name}", if has(line, character) { "input" } else { "pattern" })
            })
            .collect();
        if self.input.text().starts_with(b"\xff\xfe") || self.input.text().starts_with(b"\xfe\xff") {
            causes.push("the input is in UTF-16, and FileCheck compares bytes".into());
        }
        if self.input.text()[event.searched.clone()].iter().find(|byte| b"\r\n".contains(byte)) == Some(&b'\r') {
            causes.push("the input has a CR without an LF, which ends no line for EMPTY, `.`, `^` or `$`".into());
        }
        causes
    }

    /// The good match that overlaps `range`.
    fn match_over(&self, range: &Range<usize>) -> Option<&Event> {
        let overlaps = |found: &Range<usize>| found.start < range.end && range.start < found.end;
        self.run.events.iter().find(|event| matches!(&event.outcome, Outcome::Found(found) if overlaps(found)))
    }

    fn label_before(&self, position: usize) -> Option<&Directive> {
        let mut labels = self.run.events.iter().filter(|event| event.directive.kind == Kind::Label);
        let place = |event: &Event| event.outcome.found().or(event.nearest.clone());
        labels.rfind(|label| place(label).is_some_and(|it| it.start <= position)).map(|label| &label.directive)
    }
}
