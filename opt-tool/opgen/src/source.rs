//! Reads definition files into items: a head line and the indented lines below it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::Result;

const PRELUDE_NAME: &str = "prelude.ops";
const PRELUDE: &str = include_str!("prelude.ops");

#[derive(Clone)]
pub struct Line {
    pub keyword: String,
    pub rest: String,
    file: Rc<str>,
    number: usize,
}

pub struct Item {
    pub head: Line,
    pub body: Vec<Line>,
    /// Whether it came through `use`, so that another file's output already has its Rust items.
    pub is_foreign: bool,
}

impl Line {
    pub fn error(&self, message: impl std::fmt::Display) -> String {
        format!("{}: {message}", self.place())
    }

    /// The file called `name` beside the one that has this line.
    pub fn beside(&self, name: &str) -> PathBuf {
        Path::new(&*self.file).with_file_name(name.trim_matches('"'))
    }

    pub fn is_in_prelude(&self) -> bool {
        &*self.file == PRELUDE_NAME
    }

    /// `file:number`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file, self.number)
    }

    /// The line with `$name` replaced for each parameter.
    pub fn substituted(&self, arguments: &[(&str, &str)]) -> Line {
        Line { rest: substitute(&self.rest, arguments), ..self.clone() }
    }
}

impl Item {
    pub fn setting(&self, keyword: &str) -> Option<&str> {
        self.body.iter().find(|line| line.keyword == keyword).map(|line| line.rest.as_str())
    }

    /// Refuses any line below the head whose keyword is not `known`.
    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        match self.body.iter().find(|line| !known.contains(&line.keyword.as_str())) {
            Some(line) => Err(line.error(format_args!("unknown keyword `{}`", line.keyword))),
            None => Ok(()),
        }
    }
}

pub fn substitute(text: &str, arguments: &[(&str, &str)]) -> String {
    let mut longest_first = arguments.to_vec();
    longest_first.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
    longest_first.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("${name}"), value))
}

pub fn read(path: &Path) -> Result<Vec<Item>> {
    with_prelude(&path.to_string_lossy(), &load(path)?)
}

pub fn with_prelude(file: &str, text: &str) -> Result<Vec<Item>> {
    let mut items = parse(PRELUDE_NAME, PRELUDE)?;
    items.extend(parse(file, text)?);
    Ok(items)
}

fn load(path: &Path) -> Result<String> {
    println!("cargo::rerun-if-changed={}", path.display());
    std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))
}

fn parse(file: &str, text: &str) -> Result<Vec<Item>> {
    let (file, mut own): (Rc<str>, Vec<Item>) = (file.into(), Vec::new());
    for (number, raw) in (1..).zip(text.lines()) {
        let content = raw.trim();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let (keyword, rest) = content.split_once(' ').unwrap_or((content, ""));
        let line = Line { keyword: keyword.to_owned(), rest: rest.trim().to_owned(), file: file.clone(), number };
        match (raw.len() - raw.trim_start().len(), own.last_mut()) {
            (0, _) => own.push(Item { head: line, body: Vec::new(), is_foreign: false }),
            (2, Some(item)) => item.body.push(line),
            (4.., Some(item)) => item.body.last_mut().unwrap_or(&mut item.head).rest.extend([" ", content]),
            _ => return Err(line.error("indent by two spaces, or by four to continue a line")),
        }
    }

    let mut items = Vec::new();
    for item in own {
        if !matches!(item.head.keyword.as_str(), "include" | "use") {
            items.push(item);
            continue;
        }
        let (name, settings) = split_first(&item.head.rest, ' ');
        let arguments: Vec<_> = split(settings, ',').into_iter().map(|setting| split_first(setting, '=')).collect();
        let path = item.head.beside(name);
        let text = load(&path).map_err(|error| item.head.error(error))?;
        let is_use = item.head.keyword == "use";
        let included = parse(&path.to_string_lossy(), &substitute(&text, &arguments))?.into_iter();
        items.extend(included.map(|other| Item { is_foreign: other.is_foreign || is_use, ..other }));
    }
    Ok(items)
}

/// Splits at each `separator` that is outside brackets, quotes and Rust snippets.
pub fn split(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let (mut depth, mut angles, mut in_quotes, mut previous) = (0, 0, false, ' ');
    for (at, next) in text.char_indices() {
        match next {
            '"' if previous != '\\' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            _ if next == separator && depth == 0 && angles == 0 => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            '<' if depth == 0 => angles += 1,
            '>' if depth == 0 && angles > 0 => angles -= 1,
            _ => {}
        }
        previous = next;
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// The text before and after the first `separator` that [`split`] would see.
pub fn split_first(text: &str, separator: char) -> (&str, &str) {
    let text = text.trim();
    let first = split(text, separator).first().copied().unwrap_or_default();
    (first, text[first.len()..].trim_start().strip_prefix(separator).unwrap_or(&text[first.len()..]).trim())
}

/// `name(arguments)<constraints>`, where both lists are optional.
pub struct Call<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    pub constraints: Vec<&'a str>,
}

impl Call<'_> {
    pub fn parse(text: &str) -> Call<'_> {
        let (head, constraints) = split_first(text, '<');
        let (name, arguments) = split_first(head, '(');
        Call {
            name,
            arguments: split(arguments.strip_suffix(')').unwrap_or(arguments), ','),
            constraints: split(constraints.strip_suffix('>').unwrap_or(constraints), ','),
        }
    }
}

/// `some_name` or `some.name` as `SomeName`.
pub fn camel_case(name: &str) -> String {
    let words = name.split(['_', '.', '-']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// `someName` as `some_name`.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for (previous, next) in std::iter::once('_').chain(name.chars()).zip(name.chars()) {
        if next.is_uppercase() && previous.is_lowercase() {
            snake.push('_');
        }
        snake.push(if next.is_alphanumeric() { next.to_ascii_lowercase() } else { '_' });
    }
    snake
}
