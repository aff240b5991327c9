//! Makes command lines from a script: `%s` and its kin, the config's substitutions, `DEFINE` and `%if`.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use fancy_regex::Regex;

use super::condition::{self, Features};
use super::{CommandLine, Step, pattern};
use crate::paths;

/// Stands for `%%` while substitutions run. It is a noncharacter, so no test holds it.
const PERCENT: &str = "\u{fdd0}";
/// A command line may not grow past this, nor `%if` nest deeper than that.
const MAX_LENGTH: usize = 16 << 20;
const MAX_DEPTH: usize = 200;

pub struct Substitution {
    pub pattern: Cow<'static, str>,
    replacement: Replacement,
}

enum Replacement {
    Text(String),
    /// A form of a path, made only if a command uses it.
    Path(Rc<Path>, fn(&Path) -> String),
    Template(String, Box<LazyRegex>),
}

#[derive(Default)]
struct LazyRegex {
    required_text: OnceCell<Result<String, String>>,
    compiled: OnceCell<Result<Regex, String>>,
}

impl Substitution {
    pub fn literal(pattern: impl Into<String>, replacement: impl Into<String>) -> Rc<Self> {
        Rc::new(Substitution { pattern: pattern.into().into(), replacement: Replacement::Text(replacement.into()) })
    }

    /// A regular expression and a replacement template, as Python's `re.sub` takes them.
    pub fn regex(pattern: &str, template: &str) -> Rc<Self> {
        if pattern::is_literal(pattern) && !template.contains('\\') {
            return Self::literal(pattern, template);
        }
        let replacement = Replacement::Template(template.into(), Box::default());
        Rc::new(Substitution { pattern: pattern.to_owned().into(), replacement })
    }

    pub fn replacement(&self) -> Cow<'_, str> {
        match &self.replacement {
            Replacement::Text(text) | Replacement::Template(text, _) => text.into(),
            Replacement::Path(path, form) => form(path).into(),
        }
    }

    /// The new text, if anything matched.
    fn apply(&self, text: &str) -> Result<Option<String>, String> {
        let Replacement::Template(template, lazy) = &self.replacement else {
            return Ok(text.contains(&*self.pattern).then(|| text.replace(&*self.pattern, &self.replacement())));
        };
        if !text.contains(lazy.required_text.get_or_init(|| pattern::required_text(&self.pattern)).as_ref()?) {
            return Ok(None);
        }
        let (mut replaced, mut copied) = (String::new(), 0);
        for captures in lazy.compiled.get_or_init(|| pattern::compile(&self.pattern)).as_ref()?.captures_iter(text) {
            let captures = captures.map_err(|error| format!("substitution '{}' failed: {error}", self.pattern))?;
            let whole = captures.get(0).map_or(0..0, |whole| whole.range());
            replaced.push_str(&text[copied..whole.start]);
            pattern::expand_template(template, &captures, &mut replaced)?;
            copied = whole.end;
        }
        Ok(Some(replaced + &text[copied..]))
    }
}

/// The substitutions that every test has, in the order in which they apply.
///
/// `source` is what `%s` names, and `folder` what `%S` does.
pub fn default_substitutions(source: &Path, folder: &Path, temp_base: &Path) -> Vec<Rc<Substitution>> {
    fn text(path: &Path) -> String {
        path.to_string_lossy().into_owned()
    }
    fn name(path: &Path) -> String {
        text(path.file_name().unwrap_or_default().as_ref())
    }
    let temp: Rc<Path> = paths::with_suffix(temp_base, ".tmp").into();
    let [source, folder, temp_folder, temp_base] =
        [source, folder, temp_base.parent().unwrap_or(temp_base), temp_base].map(Rc::from);
    let mut list = Vec::new();
    let mut add = |pattern: &'static str, path: &Rc<Path>, form: fn(&Path) -> String| {
        list.push(Rc::new(Substitution {
            pattern: pattern.into(),
            replacement: Replacement::Path(path.clone(), form),
        }));
    };
    add("%{pathsep}", &source, |_| ":".into());
    add("%basename_t", &temp_base, name);
    add("%{s:basename}", &source, name);
    add("%{t:stem}", &temp_base, name);
    for root in ["%{fs-src-root}", "%{fs-tmp-root}", "%{fs-sep}"] {
        add(root, &source, |_| "/".into());
    }
    add("%/et", &temp, text);
    macro_rules! add_forms {
        ($($letter:literal: $path:expr),*) => {$(
            add(concat!("%", $letter), $path, text);
            add(concat!("%/", $letter), $path, text);
            add(concat!("%{", $letter, ":real}"), $path, |path| text(&real_path(path)));
            add(concat!("%{/", $letter, ":real}"), $path, |path| text(&real_path(path)));
            add(concat!("%{/", $letter, ":regex_replacement}"), $path, |path| {
                text(path).replace('@', r"\@").replace('&', r"\&")
            });
            add(concat!("%:", $letter), $path, |path| text(path).trim_start_matches('/').into());
        )*};
    }
    add_forms!("s": &source, "S": &folder, "p": &folder, "t": &temp, "T": &temp_folder);
    list
}

/// `path` with links followed as far as it exists.
fn real_path(path: &Path) -> std::path::PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real_path(parent).join(name),
        _ => path.to_owned(),
    })
}

/// The command lines of `steps`. With a `recursion_limit`, substitutions apply again until nothing changes.
pub fn expand(
    steps: &[Step],
    mut list: Vec<Rc<Substitution>>,
    features: &Features,
    recursion_limit: Option<u32>,
) -> Result<Vec<CommandLine>, String> {
    let mut lines = Vec::new();
    for step in steps {
        match step {
            Step::Define { line, redefines, body } => define(&mut list, *redefines, body).map_err(|error| {
                format!(
                    "{error}\nin {} directive on test line {line}",
                    if *redefines { "REDEFINE:" } else { "DEFINE:" }
                )
            })?,
            Step::Run(line) => {
                let text = expand_line(&line.text, &list, features, recursion_limit)
                    .map_err(|error| format!("{error}\nin {}", line.label().unwrap_or("a command".into())))?;
                lines.push(CommandLine { origin: line.origin.clone(), text });
            }
        }
    }
    Ok(lines)
}

fn expand_line(
    text: &str,
    list: &[Rc<Substitution>],
    features: &Features,
    recursion_limit: Option<u32>,
) -> Result<String, String> {
    let once = |text: &str| -> Result<String, String> {
        let mut text = text.replace("%%", PERCENT);
        if text.contains("%if ") {
            text = Conditionals { rest: &text, features }.text(0)?;
        }
        for substitution in list {
            if let Some(replaced) = substitution.apply(&text)? {
                text = replaced.replace("%%", PERCENT);
            }
            if text.len() > MAX_LENGTH {
                return Err(format!("substitutions made a command line of more than {} MB", MAX_LENGTH >> 20));
            }
        }
        Ok(text.trim().to_owned())
    };
    let mut expanded = once(text)?;
    if let Some(limit) = recursion_limit {
        let (mut previous, mut rounds) = (text.trim().to_owned(), 0);
        while expanded != previous {
            if rounds == limit {
                return Err(format!(
                    "Recursive substitution of '{}' did not complete in the provided recursion limit ({limit})",
                    text.trim()
                ));
            }
            previous = expanded;
            expanded = once(&previous)?;
            rounds += 1;
        }
    }
    Ok(expanded.replace(PERCENT, "%"))
}

fn define(list: &mut Vec<Rc<Substitution>>, redefines: bool, body: &str) -> Result<(), String> {
    let (name, value) = body.split_once('=').ok_or("Substitution's definition does not contain '='")?;
    let name = name.trim();
    let is_valid = name.strip_prefix("%{").and_then(|name| name.strip_suffix('}')).is_some_and(|inner| {
        inner.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && inner.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
    });
    if !is_valid {
        return Err(format!(
            "Substitution name '{name}' is malformed: it must be '%{{', a letter or underscore, then letters, digits, '-', '_' or ':', and '}}'"
        ));
    }
    let definition = Substitution::literal(name, value.trim());
    let existing: Vec<usize> = (0..list.len()).filter(|&index| list[index].pattern.contains(name)).collect();
    match (redefines, &existing[..]) {
        (false, []) => list.insert(0, definition),
        (false, _) => return Err(format!("Substitution whose pattern contains '{name}' is already defined")),
        (true, []) => return Err(format!("No substitution for '{name}' is defined")),
        (true, &[index]) if list[index].pattern == name => list[index] = definition,
        (true, [_]) => {
            return Err(format!(
                "Existing substitution whose pattern contains '{name}' does not have that exact pattern"
            ));
        }
        (true, _) => return Err(format!("Multiple substitutions whose patterns contain '{name}' are defined")),
    }
    Ok(())
}

/// Resolves `%if condition %{ text %} %else %{ text %}`.
struct Conditionals<'a> {
    rest: &'a str,
    features: &'a Features,
}

impl Conditionals<'_> {
    /// Reads to the end of the line, or inside a branch to its `%}`.
    fn text(&mut self, depth: usize) -> Result<String, String> {
        if depth > MAX_DEPTH {
            return Err(format!("%if is nested more than {MAX_DEPTH} deep"));
        }
        let mut text = String::new();
        while let Some(at) = self.rest.find('%') {
            text += &self.rest[..at];
            self.rest = &self.rest[at..];
            if let Some(after) = self.rest.strip_prefix("%if ") {
                self.rest = after;
                text += &self.conditional(depth)?;
            } else if let Some(after) = self.rest.strip_prefix("%}").filter(|_| depth > 0) {
                self.rest = after;
                return Ok(text);
            } else {
                text.push('%');
                self.rest = &self.rest[1..];
            }
        }
        if depth > 0 { Err("'%}' is missing for %if substitution".into()) } else { Ok(text + self.rest) }
    }

    fn conditional(&mut self, depth: usize) -> Result<String, String> {
        let (condition, after) = self.rest.split_once("%{").ok_or("'%{' is missing for %if substitution")?;
        self.rest = after;
        let (then, mut otherwise) = (self.text(depth + 1)?, String::new());
        if let Some(after) = self.rest.trim_start().strip_prefix("%else") {
            self.rest = after.trim_start().strip_prefix("%{").ok_or("'%{' is missing for %else substitution")?;
            otherwise = self.text(depth + 1)?;
        }
        Ok(if condition::evaluate(condition, self.features)? { then } else { otherwise })
    }
}
