//! Questions about one pattern by itself.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use relit_filecheck::written::{Part, parts};
use relit_filecheck::{CheckFile, Detail, Options, Outcome, RunOptions};

/// The text of each variable. A numeric expression stands under its own text, such as `#N+1`.
pub type Values = HashMap<String, String>;

/// Stands for a part of a pattern that is not plain text.
pub const HOLE: char = '\u{1}';

/// What `-D` defines.
pub fn defined_by(options: &Options) -> Values {
    let defines = options.defines.iter().filter_map(|define| str::from_utf8(define).ok()?.split_once('='));
    defines.map(|(name, value)| (name.into(), value.into())).collect()
}

#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub text: &'a str,
    /// Whether its directive has the `{LITERAL}` modifier.
    pub is_literal: bool,
}

pub struct Match {
    pub range: Range<usize>,
    pub captures: Vec<(String, Range<usize>)>,
}

/// A pattern with its variables filled in.
pub struct Compiled(CheckFile);

impl<'a> Pattern<'a> {
    pub fn new(text: &'a str) -> Self {
        Pattern { text, is_literal: false }
    }

    pub fn parts(self) -> Vec<(Part<'a>, Range<usize>)> {
        if self.is_literal { vec![(Part::Text, 0..self.text.len())] } else { parts(self.text) }
    }

    /// The variables that it names, and whether it defines each there.
    pub fn variables(self) -> impl Iterator<Item = (&'a str, bool)> {
        self.parts().into_iter().filter_map(|(part, _)| match part {
            Part::Definition(name) => Some((name, true)),
            Part::Use(name) => Some((name, false)),
            Part::Text | Part::Regex => None,
        })
    }

    /// Its plain text, with a [`HOLE`] for each other part.
    pub fn outline(self) -> String {
        let piece = |(part, range): (Part, Range<usize>)| if part == Part::Text { &self.text[range] } else { "\u{1}" };
        self.parts().into_iter().map(piece).collect()
    }

    /// `None` if it is malformed.
    pub fn compile(self, values: &Values, options: &Options) -> Option<Compiled> {
        let (mut text, mut defines) = (String::new(), Vec::new());
        for (part, range) in self.parts() {
            match part {
                Part::Use(name) if name.starts_with(['#', '@']) && values.contains_key(name) => {
                    text += &format!("[[_number{}]]", range.start);
                    defines.push(format!("_number{}={}", range.start, values[name]).into());
                    continue;
                }
                Part::Use(name) => defines.extend(values.get(name).map(|value| format!("{name}={value}").into())),
                _ => {}
            }
            text += &self.text[range];
        }
        let Options { ignore_case, strict_whitespace, perl_escapes, .. } = *options;
        let options = Options { defines, ignore_case, strict_whitespace, perl_escapes, ..Options::default() };
        let modifier = if self.is_literal { "{LITERAL}" } else { "" };
        CheckFile::parse("", format!("CHECK{modifier}: {text}\n"), options).ok().map(Compiled)
    }

    /// Its first match in `text`, which is in FileCheck's canonical form.
    pub fn find(self, text: &str, values: &Values, options: &Options) -> Option<Match> {
        self.compile(values, options)?.find(text)
    }
}

impl Compiled {
    pub fn find(&self, text: &str) -> Option<Match> {
        let run = self.0.run(&self.0.input("", text), RunOptions { detail: Detail::Matches, keep_going: false });
        let event = run.events.first()?;
        let Outcome::Found(range) = &event.outcome else { return None };
        let captures = event.captures.iter().map(|capture| {
            let name = String::from_utf8_lossy(&self.0.source().text()[capture.name.clone()]).into_owned();
            text.get(capture.value.clone()).map(|_| (name, capture.value.clone()))
        });
        text.get(range.clone())?;
        Some(Match { range: range.clone(), captures: captures.collect::<Option<_>>()? })
    }
}

/// The variables that `lines` use before they define them, which new checks above must not overwrite.
pub fn live_variables(lines: &[&str]) -> HashSet<String> {
    let mut is_live = HashMap::new();
    for (name, is_definition) in lines.iter().flat_map(|line| Pattern::new(line).variables()) {
        is_live.entry(name).or_insert(!is_definition);
    }
    is_live.into_iter().filter(|&(_, is_live)| is_live).map(|(name, _)| name.to_owned()).collect()
}
