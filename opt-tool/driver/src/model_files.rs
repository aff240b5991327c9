//! An input with the files that belong to it: those of a SavedModel's folder, and a graph's debug information.

use std::io;
use std::path::Path;

use relit_graphdef::import::{DebugInfo, binary_form};
use relit_graphdef::schema::DEBUG_INFO;
use relit_ir::Name;
use relit_saved_model::MAIN_FILES;
use relit_support::Invocation;

use crate::cli::Settings;
use crate::files::{self, Content};

pub struct Loaded {
    pub name: Name,
    pub content: Content,
    /// By the names that the input has for them.
    companions: Vec<(Name, Content)>,
}

impl Loaded {
    /// A folder stands for the main file of the SavedModel in it.
    pub fn read(call: &mut Invocation, settings: &Settings, path: &Path) -> io::Result<Loaded> {
        let mut path = path.to_owned();
        if !files::is_standard(&path) && call.resolve(&path).is_dir() {
            let main = MAIN_FILES.iter().map(|name| path.join(name)).find(|main| call.resolve(main).exists());
            let problem = format!("'{}' is a folder, but no SavedModel: it has no {}", path.display(), MAIN_FILES[0]);
            path = main.ok_or_else(|| io::Error::other(problem))?;
        }
        let (name, content) = files::read(call, &path)?;
        let mut loaded = Loaded { name, content, companions: Vec::new() };
        if let Some(folder) = path.parent().filter(|_| MAIN_FILES.iter().any(|main| path.ends_with(main))) {
            loaded.add_model_files(call, folder)?;
        }
        if let Some(debug_info) = settings.text("tf-debug-info") {
            loaded.add_debug_info(call, Path::new(debug_info))?;
        }
        Ok(loaded)
    }

    pub fn companions(&self) -> impl Iterator<Item = (Name, &[u8])> {
        self.companions.iter().map(|(name, content)| (*name, &content[..]))
    }

    /// Lets go of the memory of a part of one of the files that has been copied.
    pub fn release(&self, part: &[u8]) {
        self.content.release(part);
        self.companions.iter().for_each(|(_, content)| content.release(part));
    }

    /// Adds the checkpoint. A link among its files or the assets may not lead out of the folder.
    fn add_model_files(&mut self, call: &mut Invocation, folder: &Path) -> io::Result<()> {
        let root = call.resolve(folder.join(".")).canonicalize()?;
        for part in ["assets", "variables"].into_iter().filter(|part| root.join(part).exists()) {
            for entry in walkdir::WalkDir::new(root.join(part)).sort_by_file_name() {
                let path = entry?.into_path();
                let name = path.strip_prefix(&root).unwrap_or(&path);
                if !path.canonicalize().is_ok_and(|target| target.starts_with(&root)) {
                    let shown = folder.join(name);
                    return Err(io::Error::other(format!("'{}' leads out of the model's folder", shown.display())));
                }
                if part == "variables" && path.is_file() {
                    let content = files::load(call, &path).map(Content::lent);
                    let content = content.map_err(|error| files::in_context("read", &folder.join(name), &error))?;
                    self.companions.push((name.to_string_lossy().into_owned().into(), content));
                }
            }
        }
        Ok(())
    }

    /// Adds a `GraphDebugInfo`, and those of the sources that it names which lie beside it, for diagnostics to quote.
    fn add_debug_info(&mut self, call: &mut Invocation, path: &Path) -> io::Result<()> {
        let (name, content) = files::read(call, path)?;
        let binary = binary_form(&DEBUG_INFO, name, &content).unwrap_or_default();
        for source in DEBUG_INFO.read(&binary).map_or(Vec::new(), |info| DebugInfo::new(info).files().to_vec()) {
            let beside = Path::new(source.as_str()).file_name().map(|file| path.with_file_name(file));
            if let Some(beside) = beside.filter(|beside| call.resolve(beside).is_file()) {
                self.companions.extend(files::load(call, &beside).ok().map(|text| (source, text)));
            }
        }
        self.companions.push((name, content));
        Ok(())
    }
}
