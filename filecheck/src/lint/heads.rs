//! Comment lines that start like a directive, but that FileCheck passes over in silence.

use hashbrown::HashSet;
use memchr::memmem;

use super::{Fix, Report, Rule};
use crate::cursor::{Cursor, is_blank};
use crate::parse::scan::{SUFFIXES, is_prefix_byte};

/// A prefix with one of these parts was switched off on purpose.
const SWITCHED_OFF: [&str; 9] =
    ["TODO", "FIXME", "DISABLE", "DONT", "NOCHECK", "NO-CHECK", "NOT-CHECK", "XCHECK", "XFAIL"];

/// The first word of a line.
struct Head<'a> {
    offset: usize,
    word: &'a str,
    /// What follows the word and any `{LITERAL}`, to the end of the line.
    rest: &'a [u8],
    rest_offset: usize,
    is_literal: bool,
    is_in_comment: bool,
}

/// `understood` has the ascending offsets of the real directives and comments.
pub(super) fn lint(prefixes: &[&str], understood: &[usize], report: &mut Report) {
    let text = report.text;
    let mut understood = understood.iter().peekable();
    let mut heads = Vec::new();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
        let line = Cursor::new(text, start..end);
        if std::iter::from_fn(|| understood.next_if(|&&offset| offset < end)).count() == 0 {
            heads.extend(head_of(line));
        }
        start = end + 1;
    }
    let has_colon = |head: &&Head| head.rest.starts_with(b":");
    let suffixed = heads.iter().filter(has_colon).map(|head| split_suffix(head.word));
    let stems: HashSet<_> = suffixed.filter(|(_, suffix)| !suffix.is_empty()).map(|(stem, _)| stem).collect();
    let mut seen = HashSet::new();
    for head in &heads {
        let (stem, suffix) = split_suffix(head.word);
        if !has_colon(&head) {
            if prefixes.contains(&stem) && head.is_literal && head.rest.starts_with(b"-") {
                let message = "`{LITERAL}` must come last, right before the colon".into();
                report.add(head.offset, Rule::MisspelledDirective, message, literal_moved_last(head));
            } else if prefixes.contains(&stem) && lacks_colon(head, suffix) {
                let message = format!("`{}` needs a colon right after it, or it checks nothing", head.word);
                report.add(head.offset, Rule::MissingColon, message, Some(colon_added(head)));
            }
            continue;
        }
        if SWITCHED_OFF.iter().any(|part| stem.contains(part)) {
            continue;
        }
        let is_prefix = stem.starts_with("CHECK") || (stems.contains(stem) && head.is_in_comment);
        if let Some(meant) = correction(head.word, prefixes).filter(|_| !is_named_by_a_flag(text, stem)) {
            let message = format!("`{}:` is no directive; did you mean `{meant}:`?", head.word);
            let fix = (!meant.contains('<')).then(|| Fix::new(head.offset..head.offset + head.word.len(), meant));
            report.add(head.offset, Rule::MisspelledDirective, message, fix);
        } else if is_prefix && prefixes.is_empty() {
            let message = format!("no RUN line passes this file to FileCheck, so `{}:` checks nothing", head.word);
            return report.add(head.offset, Rule::NoFileCheck, message, None);
        } else if is_prefix && seen.insert(stem) && !is_named_by_a_flag(text, stem) {
            let message = format!("no RUN line enables the prefix `{stem}`, so its directives check nothing");
            report.add(head.offset, Rule::UnusedPrefix, message, None);
        }
    }
}

fn head_of(mut line: Cursor) -> Option<Head> {
    line.skip_blanks();
    let is_in_comment = !line.take_while(|byte| b"/;#*!-".contains(&byte)).is_empty();
    line.skip_blanks();
    let offset = line.pos;
    line.peek().filter(|first| first.is_ascii_uppercase() || (is_in_comment && *first == b'c'))?;
    let word = str::from_utf8(line.take_while(is_prefix_byte)).ok()?;
    let is_literal = line.eat("{LITERAL}");
    Some(Head { offset, word, rest: line.rest().trim_ascii_end(), rest_offset: line.pos, is_literal, is_in_comment })
}

/// The colon takes the place of a semicolon, or of a colon that stands too far off.
fn colon_added(head: &Head) -> Fix {
    let replaced = match head.rest.trim_ascii_start() {
        [b':' | b';', after @ ..] => head.rest.len() - after.len(),
        _ => 0,
    };
    Fix::new(head.rest_offset..head.rest_offset + replaced, ":")
}

fn literal_moved_last(head: &Head) -> Option<Fix> {
    let suffix = str::from_utf8(&head.rest[..memchr::memchr(b':', head.rest)?]).ok()?;
    Some(Fix::new(head.offset + head.word.len()..head.rest_offset + suffix.len(), format!("{suffix}{{LITERAL}}")))
}

/// Splits off a valid suffix, with its dash.
fn split_suffix(word: &str) -> (&str, &str) {
    let counted = word.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let stem = counted.strip_suffix("-COUNT-").filter(|_| counted.len() < word.len());
    let stem = stem.or_else(|| SUFFIXES.iter().find_map(|(name, _)| word.strip_suffix(name)?.strip_suffix('-')));
    word.split_at(stem.unwrap_or(word).len())
}

/// Tells a directive without its colon from a sentence that starts with a prefix.
fn lacks_colon(head: &Head, suffix: &str) -> bool {
    let rest = head.rest.trim_ascii_start();
    if rest.starts_with(b":") || rest.starts_with(b";") {
        return true;
    }
    let is_plain_word = |word: &[u8]| word.iter().all(|&byte| byte.is_ascii_alphabetic() || b",.'-".contains(&byte));
    let words = rest.split(|&byte| is_blank(byte));
    let is_sentence = words.take(3).filter(|word| is_plain_word(word)).count() == 3;
    let is_unmistakable = !suffix.is_empty() || head.word.contains("CHECK");
    // In a file that has no comments, only a line that goes on as a directive would is taken for one.
    let stands_like_one = head.is_in_comment || head.rest.first().is_none_or(|&byte| is_blank(byte));
    stands_like_one && is_unmistakable && !is_sentence && (!rest.is_empty() || suffix == "-EMPTY")
}

/// The directive that `word` is a slip of the finger away from.
fn correction(word: &str, prefixes: &[&str]) -> Option<String> {
    let upper = word.to_ascii_uppercase();
    let (stem, suffix) = split_suffix(&upper);
    // `Check:` and `check:` start sentences.
    if !word.contains('-') && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let candidates = prefixes.iter().filter_map(|&prefix| {
        let upper_prefix = prefix.to_ascii_uppercase();
        if stem == upper_prefix || (prefix == "CHECK" && is_slip_of_check(stem)) {
            return Some((0, format!("{prefix}{suffix}")));
        }
        let given = upper.strip_prefix(&upper_prefix)?.trim_matches(['-', '_']);
        if given == "LITERAL" {
            return Some((0, format!("{prefix}{{LITERAL}}")));
        }
        if given.starts_with("COUNT") {
            let digits = given.trim_start_matches(|it: char| !it.is_ascii_digit());
            return Some((1, format!("{prefix}-COUNT-{}", if digits.is_empty() { "<n>" } else { digits })));
        }
        // A suffix on top of the odd part shows that this is a prefix of its own, unless both are suffixes.
        let given = split_suffix(given).0;
        let (distance, name) = SUFFIXES.iter().map(|(name, _)| (strsim::osa_distance(given, name), name)).min()?;
        let allowed = if suffix.is_empty() { 1 + usize::from(name.len() > 4) } else { 0 };
        let is_slip = distance <= allowed && !given.contains(|it: char| it.is_ascii_digit());
        match given {
            "" => Some((1, prefix.into())),
            _ => is_slip.then(|| (distance, format!("{prefix}-{name}"))),
        }
    });
    candidates.min().map(|(_, meant)| meant).filter(|meant| meant != word)
}

/// `CHECK2` and `CHECKA` are more likely prefixes of their own.
fn is_slip_of_check(stem: &str) -> bool {
    let is_extension = stem.strip_prefix("CHECK").is_some_and(|extra| extra != "K");
    !is_extension && stem.starts_with(['C', 'H']) && strsim::osa_distance(stem, "CHECK") == 1
}

/// Whether a prefix flag names `prefix`, even if on a RUN line that is switched off.
fn is_named_by_a_flag(text: &[u8], prefix: &str) -> bool {
    memmem::find_iter(text, b"check-prefix").any(|at| {
        let mut flag = Cursor::new(text, at..text.len());
        flag.take_while(is_prefix_byte);
        flag.take_while(|byte| b"= '\"".contains(&byte));
        let list = flag.take_while(|byte| is_prefix_byte(byte) || byte == b',');
        list.split(|&byte| byte == b',').any(|name| name == prefix.as_bytes())
    })
}
