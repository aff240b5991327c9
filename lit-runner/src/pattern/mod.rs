//! Python's regular expressions and replacement templates, in which configs and flags are written.

mod template;
mod translate;

use std::cell::OnceCell;
use std::fmt::{self, Display};

use fancy_regex::{Expr, Regex};

use translate::{Translation, repetition, translate};

#[derive(Clone, Debug)]
pub enum PatternError {
    Regex {
        pattern: String,
        problem: String,
    },
    Template {
        template: String,
        problem: String,
    },
    /// The search gave up.
    Search {
        pattern: String,
        problem: String,
    },
}

impl Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PatternError::Regex { pattern, problem } => write!(f, "invalid regular expression '{pattern}': {problem}"),
            PatternError::Template { template, problem } => write!(f, "{problem} in '{template}'"),
            PatternError::Search { pattern, problem } => write!(f, "the search for '{pattern}' failed: {problem}"),
        }
    }
}

fn invalid(pattern: &str, problem: impl Display) -> PatternError {
    PatternError::Regex { pattern: pattern.into(), problem: problem.to_string() }
}

pub struct Pattern {
    source: String,
    regex: Regex,
    /// The number of each named group.
    names: Vec<(String, usize)>,
    /// `regex`, but for an empty match where the search starts.
    advancing: OnceCell<Regex>,
}

impl Pattern {
    pub fn new(source: &str) -> Result<Pattern, PatternError> {
        let Translation { regex, names } = translate(source).map_err(|problem| invalid(source, problem))?;
        let regex = Regex::new(&regex).map_err(|problem| invalid(source, problem))?;
        Ok(Pattern { source: source.into(), regex, names, advancing: OnceCell::new() })
    }

    pub fn is_match(&self, text: &str) -> Result<bool, PatternError> {
        self.regex.is_match(text).map_err(|problem| self.gave_up(problem))
    }

    /// Python's `re.sub`: an empty match may touch the match before it, and a longer one may start at an empty one.
    pub fn replace_all(&self, text: &str, template: &str) -> Result<String, PatternError> {
        let (mut replaced, mut copied, mut regex) = (String::new(), 0, &self.regex);
        while let Some(captures) = regex.captures_from_pos(text, copied).map_err(|problem| self.gave_up(problem))? {
            let whole = captures.get(0).map_or(0..0, |whole| whole.range());
            replaced += &text[copied..whole.start];
            template::expand(template, &captures, &self.names, &mut replaced)?;
            (copied, regex) = (whole.end, if whole.is_empty() { self.advancing()? } else { &self.regex });
        }
        Ok(replaced + &text[copied..])
    }

    fn advancing(&self) -> Result<&Regex, PatternError> {
        if let Some(regex) = self.advancing.get() {
            return Ok(regex);
        }
        let regex = Regex::new(&format!(r"(?:{})(?!\G)", self.regex)).map_err(|problem| self.gave_up(problem))?;
        Ok(self.advancing.get_or_init(|| regex))
    }

    fn gave_up(&self, problem: fancy_regex::Error) -> PatternError {
        PatternError::Search { pattern: self.source.clone(), problem: problem.to_string() }
    }
}

/// Whether `pattern` matches only its own text.
pub fn is_literal(pattern: &str) -> bool {
    !pattern.is_empty()
        && !pattern.contains(['\\', '.', '^', '$', '*', '+', '?', '(', ')', '[', '|'])
        && pattern.split('{').skip(1).all(|rest| repetition(rest).is_none())
}

/// A text that every match of `pattern` contains, perhaps an empty one. A config has hundreds of patterns, and this
/// spares compiling those that a command line cannot match.
pub fn required_text(pattern: &str) -> Result<String, PatternError> {
    fn walk(expression: &Expr, runs: &mut Vec<String>) {
        match expression {
            Expr::Literal { val, casei: false } => runs.last_mut().into_iter().for_each(|run| run.push_str(val)),
            Expr::Concat(parts) => parts.iter().for_each(|part| walk(part, runs)),
            Expr::Group(inner) => walk(inner, runs),
            _ => runs.push(String::new()),
        }
    }
    let translation = translate(pattern).map_err(|problem| invalid(pattern, problem))?;
    let tree = Expr::parse_tree(&translation.regex).map_err(|problem| invalid(pattern, problem))?;
    let mut runs = vec![String::new()];
    walk(&tree.expr, &mut runs);
    Ok(runs.into_iter().max_by_key(String::len).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_required_text_is_in_every_match() {
        let cases = [
            (r"%{a.b}", "%{a-b}", "%{a"),
            (r"(?<!(\.|\-|/|\<))\bopt\b(?!(\-|\.))", "x | opt -O2", "opt"),
            (r"a{,2}b\Z", "aab", "b"),
            (r"[[&\]]\ x", "& x", " x"),
            (r"ab|cd", "cd", ""),
            (r"(?i)abc", "ABC", ""),
            (r"(?x) a b # c", "ab", "ab"),
        ];
        for (pattern, text, required) in cases {
            assert!(Pattern::new(pattern).unwrap().is_match(text).unwrap(), "{pattern}");
            assert_eq!(required_text(pattern).unwrap(), required, "{pattern}");
        }
    }

    #[test]
    fn what_python_refuses_is_refused() {
        for pattern in [r"\h", r"\p{L}", r"[z-a]", r"(?P=n)", r"\2", r"[a", r"(a", r"a)", r"\x4", r"(?<n>a)", r"\777"] {
            assert!(Pattern::new(pattern).is_err(), "{pattern}");
        }
        for template in [r"\2", r"\g<n>", r"\q", "\\"] {
            assert!(Pattern::new("(a)").unwrap().replace_all("a", template).is_err(), "{template}");
        }
    }
}
