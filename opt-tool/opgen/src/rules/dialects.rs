//! The definitions of the ops that rules name. A dialect is read when a rule first names one of its ops.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::Result;
use crate::model::{OpModel, Part};
use crate::source::{self, Item, Line};
use crate::tables::{self, Compiler, OpSource};

pub struct OpInfo {
    pub name: String,
    /// The Rust path of its view, from a module that has the dialect's module in scope.
    pub view: String,
    pub model: OpModel,
}

impl OpInfo {
    pub fn attr(&self, name: &str, line: &Line) -> Result<&Part> {
        let known = || self.model.attrs.iter().map(|attr| attr.name.as_str()).collect::<Vec<_>>().join(", ");
        let unknown = || line.error(format_args!("`{}` has no attribute `{name}`; it has: {}", self.name, known()));
        self.model.attrs.iter().find(|attr| attr.name == name).ok_or_else(unknown)
    }

    pub fn wrong_operand_count(&self, given: usize, line: &Line) -> String {
        let names: Vec<_> = self.model.operands.iter().map(|part| part.name.as_str()).collect();
        line.error(format_args!("`{}` has the operands ({}), but {given} are given", self.name, names.join(", ")))
    }
}

type Loaded = (Compiler<'static>, BTreeMap<String, OpSource<'static>>);

#[derive(Default)]
pub struct Dialects {
    /// The file `NAME.ops` somewhere under here defines the dialect `NAME`.
    folder: PathBuf,
    loaded: HashMap<String, Loaded>,
}

impl Dialects {
    pub fn of_repository() -> Dialects {
        let package = std::env::current_dir().expect("a build script runs in its package");
        let folder = package.ancestors().map(|above| above.join("opt-tool/dialects")).find(|folder| folder.is_dir());
        Dialects { folder: folder.unwrap_or_default(), loaded: HashMap::new() }
    }

    pub fn add(&mut self, items: Vec<Item>) -> Result<()> {
        // A build script is short-lived.
        let loaded = tables::load(items.leak())?;
        self.loaded.insert(loaded.0.dialect.to_owned(), loaded);
        Ok(())
    }

    pub fn op(&mut self, name: &str, line: &Line) -> Result<Rc<OpInfo>> {
        let dialect = name.split('.').next().unwrap_or(name);
        if !self.loaded.contains_key(dialect)
            && let Some(path) = find_file(&self.folder, &format!("{dialect}.ops"))
        {
            self.add(source::read(&path)?)?;
        }
        let unknown = || line.error(format_args!("`{dialect}` is neither a dialect nor a name in the rule"));
        let (compiler, ops) = self.loaded.get_mut(dialect).ok_or_else(unknown)?;
        let (view, items) = ops.get(name).ok_or_else(|| line.error(format_args!("there is no op `{name}`")))?;
        Ok(Rc::new(OpInfo { name: name.to_owned(), view: format!("{dialect}::{view}"), model: compiler.model(items)? }))
    }
}

/// The file of this name that has a `dialect` line. Files that are only included may have the same name.
fn find_file(folder: &Path, name: &str) -> Option<PathBuf> {
    let is_dialect = |text: String| text.lines().any(|line| line.starts_with("dialect "));
    std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).find_map(|path| {
        let is_wanted = path.ends_with(name) && std::fs::read_to_string(&path).is_ok_and(is_dialect);
        if is_wanted { Some(path) } else { find_file(&path, name) }
    })
}
