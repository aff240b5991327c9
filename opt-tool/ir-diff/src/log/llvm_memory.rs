//! Remembers LLVM IR from dump to dump: each function by itself, and the module around them.

use foldhash::{HashMap, HashSet};

use super::llvm::{LOOP, MACHINE_CODE, MODULE};
use super::{Dump, Recall};
use crate::Ir;
use crate::scan::Head;

#[derive(Default)]
pub struct Memory<'a> {
    module: Option<&'a str>,
    functions: HashMap<&'a str, &'a str>,
    /// Loops and machine code cannot be put back into their function, so each is compared only with itself.
    fragments: HashMap<(bool, Option<&'a str>), &'a Ir>,
    /// The functions that are newer than their last dump.
    with_loop_passes: HashSet<&'a str>,
}

/// Cuts a dump into functions, with their names, and other lines.
fn items(mut text: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    std::iter::from_fn(move || {
        let line = text.split_inclusive('\n').next()?;
        let name = line.starts_with("define ").then(|| Head::of(line).symbol);
        let end = name.map_or(line.len(), |_| text.find("\n}\n").map_or(text.len(), |brace| brace + 3));
        let item;
        (item, text) = text.split_at(end);
        Some((name, item))
    })
}

fn function_names(text: &str) -> impl Iterator<Item = &str> {
    items(text).filter_map(|(name, _)| name)
}

fn fragment_key(dump: &Dump) -> Option<(bool, Option<&str>)> {
    let is_loop = dump.ir.text().starts_with(LOOP);
    (is_loop || dump.ir.text().starts_with(MACHINE_CODE)).then_some((is_loop, dump.target.as_deref()))
}

impl<'a> Recall<'a> for Memory<'a> {
    fn store(&mut self, dump: &'a Dump) {
        let text = dump.ir.text();
        if let Some(key @ (is_loop, target)) = fragment_key(dump) {
            self.fragments.insert(key, &dump.ir);
            let function = target.filter(|_| is_loop).and_then(|target| target.rsplit_once(" in @"));
            return self.with_loop_passes.extend(function.map(|(_, name)| name));
        }
        if text.starts_with(MODULE) {
            self.module = Some(text);
        }
        for (name, function) in items(text).filter_map(|(name, item)| Some((name?, item))) {
            self.functions.insert(name, function);
            if self.with_loop_passes.remove(name) {
                self.fragments.retain(|(is_loop, _), _| !is_loop);
            }
        }
    }

    fn recall(&self, dump: &'a Dump) -> (Option<Ir>, bool) {
        if let Some(key @ (is_loop, _)) = fragment_key(dump) {
            // Loops without a name all go by the same one.
            let may_be_another = is_loop && dump.target.as_ref().is_none_or(|it| it.contains("<unnamed loop>"));
            return (self.fragments.get(&key).copied().cloned(), may_be_another);
        }
        let text = dump.ir.text();
        let known_module = self.module.filter(|_| text.starts_with(MODULE));
        if known_module.is_none() && !function_names(text).any(|name| self.functions.contains_key(name)) {
            return (None, false);
        }
        let latest = |(name, item): (Option<&'a str>, &'a str)| {
            name.and_then(|name| self.functions.get(name).copied()).unwrap_or(item)
        };
        let mut before: String = items(known_module.unwrap_or(text)).map(latest).collect();
        let is_first_module = known_module.is_none() && text.starts_with(MODULE);
        if is_first_module {
            let present: HashSet<_> = function_names(text).collect();
            let mut erased = Vec::from_iter(self.functions.iter().filter(|(name, _)| !present.contains(*name)));
            erased.sort();
            before.extend(erased.into_iter().map(|(_, function)| *function));
        }
        let has_strangers =
            known_module.is_none() && function_names(text).any(|name| !self.functions.contains_key(name));
        (Some(Ir(before.into())), is_first_module || has_strangers)
    }

    fn unseen_passes(&self, dump: &'a Dump) -> Option<&'static str> {
        let is_newer = !self.with_loop_passes.is_empty()
            && function_names(dump.ir.text()).any(|name| self.with_loop_passes.contains(name));
        is_newer.then_some("the loop passes before it")
    }
}
