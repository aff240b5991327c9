//! Finds `RUN:` and its kin in a test file, and joins continued lines.

use memchr::memmem;

use super::condition::{self, Features};
use super::{CommandLine, Origin, ScriptError};

pub const KEYWORDS: [&str; 8] =
    ["RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "ALLOW_RETRIES:", "END.", "DEFINE:", "REDEFINE:"];

/// A directive that takes part in substitution.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Run(CommandLine),
    Define { line: usize, redefines: bool, body: String },
}

#[derive(Default, Debug)]
pub struct Script {
    pub steps: Vec<Step>,
    pub xfails: Vec<String>,
    pub requires: Vec<String>,
    pub unsupported: Vec<String>,
    pub allowed_retries: Option<u32>,
}

/// The line number, the keyword and the rest of the line, for the first of `keywords` on each line.
pub fn find_directives<'a>(source: &'a [u8], keywords: &[&'a str]) -> Vec<(usize, &'a str, &'a [u8])> {
    let places = |&keyword: &&'a str| memmem::find_iter(source, keyword).map(move |at| (at, keyword));
    let mut found: Vec<(usize, &str)> = keywords.iter().flat_map(places).collect();
    found.sort_by_key(|&(at, _)| at);
    let (mut line, mut counted) = (1, 0);
    let mut directives = Vec::new();
    for (at, keyword) in found {
        if at < counted {
            continue;
        }
        line += memchr::memchr_iter(b'\n', &source[counted..at]).count();
        let start = at + keyword.len();
        counted = memchr::memchr(b'\n', &source[start..]).map_or(source.len(), |length| start + length);
        directives.push((line, keyword, &source[start..counted]));
    }
    directives
}

impl Script {
    pub fn parse<'a>(source: &'a [u8]) -> Result<Script, ScriptError> {
        let decode = |(line, keyword, text): (usize, &'a str, _)| match str::from_utf8(text) {
            Ok(text) => Ok((line, keyword, text)),
            Err(_) => Err(ScriptError::NotUtf8 { keyword: keyword.into(), line }),
        };
        Self::from_directives(find_directives(source, &KEYWORDS).into_iter().map(decode))
    }

    pub fn from_directives<'a>(
        directives: impl Iterator<Item = Result<(usize, &'a str, &'a str), ScriptError>>,
    ) -> Result<Script, ScriptError> {
        let mut script = Script::default();
        // The keyword and the first and last line of a directive that ends in a backslash.
        let mut continued: Option<(&str, usize, usize)> = None;
        for directive in directives {
            let (line, keyword, text) = directive?;
            let added = match keyword {
                "END." if text.trim().is_empty() => break,
                "END." => Ok(()),
                "XFAIL:" => add_conditions(&mut script.xfails, text),
                "REQUIRES:" => add_conditions(&mut script.requires, text),
                "UNSUPPORTED:" => add_conditions(&mut script.unsupported, text),
                "ALLOW_RETRIES:" => script.set_retries(text),
                _ => script.add_step(&mut continued, line, keyword, text),
            };
            added.map_err(|error| error.in_directive(keyword, line))?;
        }
        if let Some(directive) = continued {
            return Err(unterminated(directive, None));
        }
        for (keyword, list) in
            [("XFAIL:", &script.xfails), ("REQUIRES:", &script.requires), ("UNSUPPORTED:", &script.unsupported)]
        {
            if list.last().is_some_and(|last| last.ends_with('\\')) {
                return Err(ScriptError::UnterminatedConditions(keyword));
            }
        }
        Ok(script)
    }

    pub fn has_commands(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Run(_)))
    }

    fn set_retries(&mut self, text: &str) -> Result<(), ScriptError> {
        let count: u64 = text.trim().parse().map_err(|_| ScriptError::NoRetryCount(text.into()))?;
        match self.allowed_retries.replace(count.min(u32::MAX.into()) as u32) {
            Some(_) => Err(ScriptError::Malformed("Test has more than one ALLOW_RETRIES lines")),
            None => Ok(()),
        }
    }

    fn add_step<'a>(
        &mut self,
        continued: &mut Option<(&'a str, usize, usize)>,
        line: usize,
        keyword: &'a str,
        text: &str,
    ) -> Result<(), ScriptError> {
        let text = substitute_line_numbers(text.trim_end(), line);
        let first_line = match (continued.take(), self.steps.last_mut()) {
            (Some(directive), _) if directive.0 != keyword => {
                return Err(unterminated(directive, Some(keyword)));
            }
            (Some((_, first, _)), Some(Step::Run(command))) => {
                command.text.pop();
                command.text += &text;
                first
            }
            (Some((_, first, _)), Some(Step::Define { body, .. })) => {
                if text.trim().is_empty() {
                    return Err(ScriptError::Malformed("Substitution's continuation is empty"));
                }
                *body = format!("{} {}", body[..body.len() - 1].trim_end(), text.trim_start());
                first
            }
            _ => {
                self.steps.push(match keyword {
                    "RUN:" => Step::Run(CommandLine { origin: Origin::Line(line), text: text.clone() }),
                    _ => Step::Define { line, redefines: keyword == "REDEFINE:", body: text.clone() },
                });
                line
            }
        };
        *continued = text.ends_with('\\').then_some((keyword, first_line, line));
        Ok(())
    }
}

fn unterminated((keyword, first, last): (&str, usize, usize), next: Option<&str>) -> ScriptError {
    ScriptError::Unterminated { keyword: keyword.into(), first, last, next: next.map(String::from) }
}

fn add_conditions(list: &mut Vec<String>, text: &str) -> Result<(), ScriptError> {
    let mut parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    let mut unchecked = list.len();
    if let Some(last) = list.last_mut().filter(|last| last.ends_with('\\')) {
        last.pop();
        last.push_str(parts.next().unwrap_or_default());
        unchecked -= 1;
    }
    list.extend(parts.map(String::from));
    let mut complete = list[unchecked..].iter().filter(|part| *part != "*" && !part.ends_with('\\'));
    complete.try_for_each(|part| condition::evaluate(part, &Features::new()).map(drop))
}

/// Replaces `%(line)`, `%(line+N)` and `%(line-N)`.
fn substitute_line_numbers(text: &str, line: usize) -> String {
    let offset = |inside: &str| -> Option<i64> {
        if inside.is_empty() {
            return Some(0);
        }
        let (sign, digits) = inside.trim_start_matches(' ').split_at_checked(1)?;
        let digits =
            Some(digits.trim_start_matches(' ')).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        format!("{sign}{digits}").parse().ok().filter(|_| sign == "+" || sign == "-")
    };
    let mut parts = text.split("%(line");
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        result += &match part.split_once(')').and_then(|(inside, after)| Some((offset(inside)?, after))) {
            Some((offset, after)) => format!("{}{after}", offset.saturating_add(line as i64)),
            None => format!("%(line{part}"),
        };
    }
    result
}
