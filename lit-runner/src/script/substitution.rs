//! Makes command lines from a script: `%s` and its kin, the config's substitutions, `DEFINE` and `%if`.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;

use super::condition::{self, Features};
use super::error::DefinitionError;
use super::{CommandLine, ScriptError, Step};
use crate::pattern::{self, Pattern, PatternError};
use crate::{names, paths};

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
    /// For a pattern that is a regex: the replacement as it was written, and as a template.
    Regex(String, Box<LazyRegex>),
}

#[derive(Default)]
struct LazyRegex {
    template: String,
    required_text: OnceCell<Result<String, PatternError>>,
    compiled: OnceCell<Result<Pattern, PatternError>>,
}

impl Substitution {
    pub fn literal(pattern: impl Into<String>, replacement: impl Into<String>) -> Rc<Self> {
        Rc::new(Substitution { pattern: pattern.into().into(), replacement: Replacement::Text(replacement.into()) })
    }

    /// A regular expression, and plain text to put in its place.
    pub fn regex(pattern: &str, text: &str) -> Rc<Self> {
        match pattern::is_literal(pattern) {
            true => Self::literal(pattern, text),
            false => Self::lazy(pattern, text, text.replace('\\', r"\\")),
        }
    }

    /// A regular expression and a replacement template, as Python's `re.sub` takes them.
    pub fn template(pattern: &str, template: &str) -> Rc<Self> {
        if template.contains('\\') {
            Self::lazy(pattern, template, template.into())
        } else {
            Self::regex(pattern, template)
        }
    }

    fn lazy(pattern: &str, written: &str, template: String) -> Rc<Self> {
        let replacement = Replacement::Regex(written.into(), Box::new(LazyRegex { template, ..LazyRegex::default() }));
        Rc::new(Substitution { pattern: pattern.to_owned().into(), replacement })
    }

    pub fn replacement(&self) -> Cow<'_, str> {
        match &self.replacement {
            Replacement::Text(text) | Replacement::Regex(text, _) => text.into(),
            Replacement::Path(path, form) => form(path).into(),
        }
    }

    /// The new text, if anything matched.
    fn apply(&self, text: &str) -> Result<Option<String>, ScriptError> {
        let Replacement::Regex(_, lazy) = &self.replacement else {
            return Ok(text.contains(&*self.pattern).then(|| text.replace(&*self.pattern, &self.replacement())));
        };
        let required = lazy.required_text.get_or_init(|| pattern::required_text(&self.pattern));
        if !text.contains(required.as_ref().map_err(Clone::clone)?) {
            return Ok(None);
        }
        let compiled = lazy.compiled.get_or_init(|| Pattern::new(&self.pattern)).as_ref().map_err(Clone::clone)?;
        Ok(Some(compiled.replace_all(text, &lazy.template)?))
    }
}

/// The substitutions that every test has, in the order in which they apply.
///
/// `source` is what `%s` names, and `folder` what `%S` does.
pub fn default_substitutions(source: &Path, folder: &Path, temp_base: &Path) -> Vec<Rc<Substitution>> {
    fn text(path: &Path) -> String {
        names::encode(path)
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
) -> Result<Vec<CommandLine>, ScriptError> {
    let mut lines = Vec::new();
    for step in steps {
        match step {
            Step::Define { line, redefines, body } => define(&mut list, *redefines, body)
                .map_err(|error| error.in_directive(if *redefines { "REDEFINE:" } else { "DEFINE:" }, *line))?,
            Step::Run(line) => {
                let text = expand_line(&line.text, &list, features, recursion_limit)
                    .map_err(|error| error.within(line.label().unwrap_or("a command".into())))?;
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
) -> Result<String, ScriptError> {
    let once = |text: &str| -> Result<String, ScriptError> {
        let mut text = text.replace("%%", PERCENT);
        if text.contains("%if ") {
            text = Conditionals { rest: &text, features }.text(0)?;
        }
        for substitution in list {
            if let Some(replaced) = substitution.apply(&text)? {
                text = replaced.replace("%%", PERCENT);
            }
            if text.len() > MAX_LENGTH {
                return Err(ScriptError::TooLong { megabytes: MAX_LENGTH >> 20 });
            }
        }
        Ok(text.trim().to_owned())
    };
    let mut expanded = once(text)?;
    if let Some(limit) = recursion_limit {
        let (mut previous, mut rounds) = (text.trim().to_owned(), 0);
        while expanded != previous {
            if rounds == limit {
                return Err(ScriptError::Unsettled { line: text.trim().into(), limit });
            }
            previous = expanded;
            expanded = once(&previous)?;
            rounds += 1;
        }
    }
    Ok(expanded.replace(PERCENT, "%"))
}

fn define(list: &mut Vec<Rc<Substitution>>, redefines: bool, body: &str) -> Result<(), ScriptError> {
    let (name, value) =
        body.split_once('=').ok_or(ScriptError::Malformed("Substitution's definition does not contain '='"))?;
    let name = name.trim();
    let is_valid = name.strip_prefix("%{").and_then(|name| name.strip_suffix('}')).is_some_and(|inner| {
        inner.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && inner.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
    });
    let refuse = |problem| Err(ScriptError::Definition(name.into(), problem));
    if !is_valid {
        return refuse(DefinitionError::Malformed);
    }
    let definition = Substitution::literal(name, value.trim());
    let existing: Vec<usize> = (0..list.len()).filter(|&index| list[index].pattern.contains(name)).collect();
    match (redefines, &existing[..]) {
        (false, []) => list.insert(0, definition),
        (false, _) => return refuse(DefinitionError::AlreadyDefined),
        (true, []) => return refuse(DefinitionError::Undefined),
        (true, &[index]) if list[index].pattern == name => list[index] = definition,
        (true, [_]) => return refuse(DefinitionError::Inexact),
        (true, _) => return refuse(DefinitionError::Ambiguous),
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
    fn text(&mut self, depth: usize) -> Result<String, ScriptError> {
        if depth > MAX_DEPTH {
            return Err(ScriptError::TooDeep { what: "%if is", limit: MAX_DEPTH });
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
        if depth > 0 {
            Err(ScriptError::Malformed("'%}' is missing for %if substitution"))
        } else {
            Ok(text + self.rest)
        }
    }

    fn conditional(&mut self, depth: usize) -> Result<String, ScriptError> {
        let (condition, after) =
            self.rest.split_once("%{").ok_or(ScriptError::Malformed("'%{' is missing for %if substitution"))?;
        self.rest = after;
        let (then, mut otherwise) = (self.text(depth + 1)?, String::new());
        if let Some(after) = self.rest.trim_start().strip_prefix("%else") {
            self.rest = after
                .trim_start()
                .strip_prefix("%{")
                .ok_or(ScriptError::Malformed("'%{' is missing for %else substitution"))?;
            otherwise = self.text(depth + 1)?;
        }
        Ok(if condition::evaluate(condition, self.features)? { then } else { otherwise })
    }
}
