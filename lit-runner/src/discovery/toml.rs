//! Reads `lit.toml` and `lit.local.toml`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use relit_support::nearest_name;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::config::{Config, TestFormat, prepend_to_path};
use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::script::{Substitution, condition};
use crate::shell::Dialect;
use crate::suite::Suite;
use crate::{names, paths, pattern, text_file};

type Item<'a> = Spanned<DeValue<'a>>;

/// In the order in which they apply: `feature-programs` looks in the `PATH` that those before it have set.
const FOLDER_KEYS: &str = "params suffixes excludes shell pipefail pass-environment environment path features \
    feature-programs requires unsupported regex-substitutions substitutions recursive-expansion-limit retries timeout \
    parallelism-group parallelism-groups builtin-tools strict-tools warm-start";
const SUITE_KEYS: [&str; 7] =
    ["name", "source-root", "exec-root", "required-params", "baseline", "show-areas", "ignore-nested-configs"];

pub fn load_suite(path: &Path, runtime: &Runtime) -> Result<Suite> {
    let text = text_file::read(path)?;
    let file = File::parse(path, &text, runtime, &SUITE_KEYS)?;
    let required = file.optional("required-params", File::texts)?.unwrap_or_default();
    let missing_param = required.into_iter().find(|name| file.params.get(name).is_none_or(String::is_empty));
    let mut config = Config::initial(&runtime.options);
    // A suite that lacks a parameter does not run, and its other settings may need the value.
    let optional_path = |key| if missing_param.is_none() { file.optional(key, File::path) } else { Ok(None) };
    if missing_param.is_none() {
        file.apply(&mut config)?;
    }
    let source_root = optional_path("source-root")?.unwrap_or(file.folder.to_owned());
    if !source_root.is_dir() {
        return Err(Error::invalid(path, None, format!("the source root '{}' is not a folder", source_root.display())));
    }
    let name = file.optional("name", File::text)?.unwrap_or(names::encode(file.folder.file_name().unwrap_or_default()));
    let exec_root = optional_path("exec-root")?;
    Ok(Suite {
        baseline: optional_path("baseline")?,
        shows_areas: file.optional("show-areas", File::boolean)?.unwrap_or(false),
        ignores_nested_configs: file.optional("ignore-nested-configs", File::boolean)?.unwrap_or(false),
        missing_param,
        ..Suite::new(name, path.to_owned(), source_root, exec_root, config)
    })
}

pub fn load_local(path: &Path, parent: &Config, runtime: &Runtime) -> Result<Config> {
    let text = text_file::read(path)?;
    let mut config = parent.clone();
    File::parse(path, &text, runtime, &[])?.apply(&mut config)?;
    Ok(config)
}

struct File<'a> {
    path: &'a Path,
    folder: &'a Path,
    text: &'a str,
    table: DeTable<'a>,
    runtime: &'a Runtime,
    params: BTreeMap<String, String>,
}

impl<'a> File<'a> {
    fn parse(path: &'a Path, text: &'a str, runtime: &'a Runtime, more_keys: &[&'static str]) -> Result<Self> {
        let folder = path.parent().unwrap_or(path);
        let mut file =
            File { path, folder, text, table: DeTable::new(), runtime, params: runtime.options.params.clone() };
        let table = DeTable::parse(text)
            .map_err(|error| file.error(error.span().unwrap_or_default().start, error.message()))?;
        file.table = table.into_inner();
        let known = || FOLDER_KEYS.split(' ').chain(more_keys.iter().copied());
        if let Some((key, _)) = file.table.iter().find(|(key, _)| !known().any(|known| known == key.get_ref())) {
            let name = key.get_ref();
            let hint = match nearest_name(name, known()) {
                _ if SUITE_KEYS.contains(&&**name) => "; only a suite's own config may set it".into(),
                Some(nearest) => format!("; did you mean '{nearest}'?"),
                None => String::new(),
            };
            return Err(file.error(key.span().start, format!("unknown setting '{name}'{hint}")));
        }
        for (name, default) in file.optional("params", File::pairs)?.unwrap_or_default() {
            file.params.entry(name).or_insert(default);
        }
        Ok(file)
    }

    fn apply(&self, config: &mut Config) -> Result<()> {
        for (key, item) in FOLDER_KEYS.split(' ').filter_map(|key| Some((key, self.table.get(key)?))) {
            let invalid = |problem: &dyn Display| self.error(item.span().start, problem);
            match key {
                "suffixes" => {
                    config.suffixes = self.texts(item)?;
                    if let Some(cause) = config.suffixes.iter().find_map(|suffix| text_file::look_alike(suffix)) {
                        let number = text_file::line_number(self.text.as_bytes(), item.span().start);
                        return Err(Error::invalid(self.path, Some(number), format!("a suffix has {cause}")));
                    }
                    if let Some(suffix) = config.suffixes.iter().find(|suffix| suffix.rfind('.') != Some(0)) {
                        return Err(invalid(&format!(
                            "the suffix '{suffix}' must start with its only dot, as '.test' does"
                        )));
                    }
                }
                "excludes" => config.excludes.extend(self.texts(item)?),
                "shell" => {
                    config.format = TestFormat::Shell(match &*self.text(item)? {
                        "lit" => Dialect::Lit,
                        "bash" => Dialect::Bash,
                        _ => return Err(invalid(&"expected \"lit\" or \"bash\"")),
                    });
                }
                "pipefail" => config.pipefail = self.boolean(item)?,
                "pass-environment" => {
                    let passed = self
                        .texts(item)?
                        .into_iter()
                        .filter_map(|name| std::env::var_os(&name).map(|value| (name.into(), value)));
                    config.environment.extend(passed);
                }
                "environment" => config.environment.extend(
                    self.pairs(item)?
                        .into_iter()
                        .map(|(name, value)| (name.into(), names::decode(&value).into_owned())),
                ),
                "path" => prepend_to_path(&mut config.environment, self.list(item, File::path)?.into_iter()),
                "features" => config.features.extend(self.texts(item)?),
                "feature-programs" => {
                    let path = config.environment.get(std::ffi::OsStr::new("PATH")).cloned().unwrap_or_default();
                    let is_present = |(_, program): &(String, String)| {
                        paths::find_program(&names::decode(program), &path, self.folder).is_some()
                    };
                    config
                        .features
                        .extend(self.pairs(item)?.into_iter().filter(is_present).map(|(feature, _)| feature));
                }
                "requires" => {
                    config.requires.extend(self.texts(item)?);
                    config
                        .requires
                        .iter()
                        .try_for_each(|it| condition::evaluate(it, &config.features).map(drop))
                        .map_err(|error| invalid(&error))?;
                }
                "unsupported" => config.unsupported = self.boolean(item)?,
                "regex-substitutions" | "substitutions" => {
                    let pairs = self.pairs(item)?;
                    if pairs.iter().any(|(pattern, _)| pattern.is_empty()) {
                        return Err(invalid(&"a substitution needs a name"));
                    }
                    let added = substitutions(pairs, key == "substitutions").map_err(|error| invalid(&error))?;
                    // A folder's substitutions come first, so that they override and may use those of the suite.
                    config.substitutions.retain(|old| added.iter().all(|new| new.pattern != old.pattern));
                    config.substitutions.splice(..0, added);
                }
                "recursive-expansion-limit" => config.recursion_limit = Some(self.count(item)?),
                "retries" => config.retries = self.count(item)?,
                "timeout" => config.timeout = Some(self.count(item)?.into()),
                "parallelism-group" => config.parallelism_group = Some(self.text(item)?),
                "parallelism-groups" => {
                    self.runtime.parallelism_groups.borrow_mut().extend(self.table(item, File::count)?)
                }
                "builtin-tools" => {
                    config.forced_tools =
                        self.runtime.toolbox.expand_names(&self.texts(item)?).map_err(|error| invalid(&error))?
                }
                "strict-tools" => config.strict_tools = self.boolean(item)?,
                "warm-start" => {
                    config.warm_start = match self.boolean(item) {
                        Ok(is_on) => is_on.then(|| config.warm_start.take().unwrap_or_default()),
                        Err(_) => Some([config.warm_start.take().unwrap_or_default(), self.texts(item)?].concat()),
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn error(&self, offset: usize, problem: impl Display) -> Error {
        let number = text_file::line_number(self.text.as_bytes(), offset);
        text_file::error_on_line(self.path, number, self.text.lines().nth(number - 1).unwrap_or_default(), problem)
    }

    fn expected<T>(&self, found: Option<T>, item: &Item, wanted: &str) -> Result<T> {
        found.ok_or_else(|| self.error(item.span().start, format!("expected {wanted}")))
    }

    fn optional<T>(&self, key: &str, read: fn(&Self, &Item) -> Result<T>) -> Result<Option<T>> {
        self.table.get(key).map(|item| read(self, item)).transpose()
    }

    fn boolean(&self, item: &Item) -> Result<bool> {
        self.expected(item.get_ref().as_bool(), item, "true or false")
    }

    fn count(&self, item: &Item) -> Result<u32> {
        let number =
            item.get_ref().as_integer().and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok());
        self.expected(number, item, "a whole number, 0 or more")
    }

    /// A string, with its placeholders filled in.
    fn text(&self, item: &Item) -> Result<String> {
        let mut parts = self.expected(item.get_ref().as_str(), item, "a string")?.split("%{");
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, after) = part.split_once('}').unwrap_or_default();
            let value = match name.split_once(':').unwrap_or((name, "")) {
                ("config-dir", "") => names::encode(self.folder),
                ("lit-dir", "") => names::encode(self.runtime.toolbox.own_folder()),
                ("env", name) => names::encode(std::env::var_os(name).unwrap_or_default()),
                ("param", name) => self
                    .expected(self.params.get(name), item, &format!("a value for '{name}': pass -D {name}=VALUE"))?
                    .clone(),
                _ => {
                    text.extend(["%{", part]);
                    continue;
                }
            };
            text.extend([&value, after]);
        }
        Ok(text)
    }

    /// A path starts from the config's folder, unless the user gave its start with `-D`: then from theirs.
    fn path(&self, item: &Item) -> Result<PathBuf> {
        let param = item.get_ref().as_str().and_then(|text| text.strip_prefix("%{param:")?.split_once('}'));
        let is_users = param.is_some_and(|(name, _)| self.runtime.options.params.contains_key(name));
        Ok(paths::absolute(&if is_users { Path::new("") } else { self.folder }.join(names::decode(&self.text(item)?))))
    }

    fn list<T>(&self, item: &Item, read: fn(&Self, &Item) -> Result<T>) -> Result<Vec<T>> {
        self.expected(item.get_ref().as_array(), item, "a list, such as [\"a\", \"b\"]")?
            .iter()
            .map(|item| read(self, item))
            .collect()
    }

    fn table<T>(&self, item: &Item, read: fn(&Self, &Item) -> Result<T>) -> Result<Vec<(String, T)>> {
        let table = self.expected(item.get_ref().as_table(), item, "a table")?;
        table.iter().map(|(key, item)| Ok((key.get_ref().to_string(), read(self, item)?))).collect()
    }

    fn texts(&self, item: &Item) -> Result<Vec<String>> {
        self.list(item, File::text)
    }

    fn pairs(&self, item: &Item) -> Result<Vec<(String, String)>> {
        self.table(item, File::text)
    }
}

fn substitutions(
    mut pairs: Vec<(String, String)>,
    are_literal: bool,
) -> Result<Vec<Rc<Substitution>>, pattern::PatternError> {
    if !are_literal {
        return pairs
            .iter()
            .map(|(regex, template)| pattern::required_text(regex).map(|_| Substitution::template(regex, template)))
            .collect();
    }
    // The order is the file's, except that `%cc1` goes in front of the `%cc` that would spoil it.
    for index in 1..pairs.len() {
        if let Some(shorter) = pairs[..index].iter().position(|(name, _)| pairs[index].0.contains(name)) {
            pairs[shorter..=index].rotate_right(1);
        }
    }
    Ok(pairs.into_iter().map(|(name, value)| Substitution::literal(name, value)).collect())
}
