//! The boolean expressions of `REQUIRES`, `UNSUPPORTED`, `XFAIL` and `%if`.

use std::collections::BTreeSet;

use super::ScriptError;
use crate::pattern::Pattern;

pub type Features = BTreeSet<String>;

/// Deeper nesting than this is refused, to keep the stack safe.
const MAX_DEPTH: usize = 200;

pub fn evaluate(expression: &str, features: &Features) -> Result<bool, ScriptError> {
    let evaluated = tokenize(expression).and_then(|tokens| {
        let mut parser = Parser { tokens: &tokens, features, depth: 0 };
        let value = parser.any()?;
        if parser.tokens.is_empty() { Ok(value) } else { Err(parser.unexpected("<end of expression>")) }
    });
    evaluated.map_err(|error| error.within(format!("expression: '{expression}'")))
}

/// The features that `expression` names.
pub fn features_in(expression: &str) -> impl Iterator<Item = &str> {
    tokenize(expression).unwrap_or_default().into_iter().filter(|token| is_name(token) && *token != "true")
}

fn is_name(token: &str) -> bool {
    !token.starts_with(['(', ')', '!', '&', '|'])
}

fn tokenize(expression: &str) -> Result<Vec<&str>, ScriptError> {
    let mut tokens = Vec::new();
    let mut rest = expression.trim_start();
    while !rest.is_empty() {
        let operator = ["&&", "||", "(", ")", "!"].into_iter().find(|operator| rest.starts_with(operator));
        let length = operator.map_or_else(|| name_length(rest), str::len);
        if length == 0 {
            return Err(ScriptError::Unreadable(rest.into()));
        }
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// The length of the regex in `{{...}}` at the start of `text`, braces included.
fn regex_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix("{{")?;
    let first = body.chars().next()?.len_utf8();
    Some(body[first..].find("}}")? + first + 4)
}

fn name_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        let rest = &text[length..];
        let is_plain = rest.starts_with(|c: char| c.is_ascii_alphanumeric() || "-+=._".contains(c));
        match if is_plain { Some(1) } else { regex_length(rest) } {
            Some(step) => length += step,
            None => return length,
        }
    }
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    features: &'a Features,
    depth: usize,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.tokens.first() == Some(&token) && self.tokens.split_off_first().is_some()
    }

    fn unexpected(&self, wanted: &'static str) -> ScriptError {
        ScriptError::Unexpected { wanted, found: self.tokens.first().map(|token| token.to_string()) }
    }

    fn any(&mut self) -> Result<bool, ScriptError> {
        let mut value = self.all()?;
        while self.eat("||") {
            value |= self.all()?;
        }
        Ok(value)
    }

    fn all(&mut self) -> Result<bool, ScriptError> {
        let mut value = self.operand()?;
        while self.eat("&&") {
            value &= self.operand()?;
        }
        Ok(value)
    }

    fn operand(&mut self) -> Result<bool, ScriptError> {
        let mut negated = false;
        while self.eat("!") {
            negated = !negated;
        }
        if self.eat("(") {
            self.depth += 1;
            if self.depth > MAX_DEPTH {
                return Err(ScriptError::TooDeep { what: "parentheses are", limit: MAX_DEPTH });
            }
            let value = self.any()?;
            self.depth -= 1;
            return if self.eat(")") { Ok(value != negated) } else { Err(self.unexpected("')'")) };
        }
        let name = self.tokens.first().filter(|token| is_name(token));
        let value = self.has(name.ok_or_else(|| self.unexpected("'!', '(', '{{', or identifier"))?)?;
        self.tokens = &self.tokens[1..];
        Ok(value != negated)
    }

    fn has(&self, mut name: &str) -> Result<bool, ScriptError> {
        if !name.contains("{{") {
            return Ok(name == "true" || self.features.contains(name));
        }
        let mut regex = String::new();
        while !name.is_empty() {
            let length = regex_length(name).unwrap_or(1);
            regex += &if length == 1 {
                fancy_regex::escape(&name[..1]).into()
            } else {
                format!("(?:{})", &name[2..length - 2])
            };
            name = &name[length..];
        }
        let regex = Pattern::new(&format!(r"\A{regex}\Z"))?;
        Ok(self
            .features
            .iter()
            .map(String::as_str)
            .chain(["true"])
            .any(|feature| regex.is_match(feature).unwrap_or(false)))
    }
}
