//! What a shard's JSON report says beyond its results, so that a merge can conclude as one whole run would.

use serde_json::{Value, json};

use super::baseline::Source;
use super::{Dealt, Entry, Results, json};
use crate::names;
use crate::options::Shard;
use crate::outcome::{items, text, texts};

pub struct ShardInfo {
    shard: Shard,
    /// Of the names of the tests in all shards together. Shards that differ in it were not dealt from one deck.
    digest: u64,
    baselines: Vec<Source>,
}

impl ShardInfo {
    pub fn new(shard: Shard, names: impl Iterator<Item = String>, baselines: Vec<Source>) -> Self {
        // FNV-1a, because the value is stored, and `std` does not promise its hashers' values.
        let bytes = names.flat_map(|name| name.into_bytes().into_iter().chain([b'\n']));
        let digest =
            bytes.fold(0xcbf29ce484222325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3));
        ShardInfo { shard, digest, baselines }
    }

    /// `is_listed` says which entries the report's `tests` hold.
    pub fn to_json(&self, results: &Results, is_listed: &dyn Fn(&Entry) -> bool) -> Value {
        let own = || results.entries.iter().filter(|entry| entry.dealt == Dealt::Here);
        // The first shard also speaks for the tests that none has.
        let is_omitted = |entry: &&Entry| match entry.dealt {
            Dealt::Here => entry.outcome.is_settled() && !is_listed(entry),
            Dealt::Nowhere => self.shard.number == 1,
            Dealt::Elsewhere => false,
        };
        let brief = |entry: &Entry| {
            let mut outcome = entry.outcome.clone();
            outcome.discard_text();
            json::result(entry, &outcome)
        };
        let baseline = |it: &Source| json!({ "path": names::encode(&it.path), "text": it.text, "suites": it.suites });
        json!({
            "number": self.shard.number,
            "count": self.shard.count,
            "digest": format!("{:016x}", self.digest),
            "reported": own().filter(|entry| is_listed(entry)).count(),
            "not_run": own().filter(|entry| !entry.outcome.is_settled()).map(Entry::name).collect::<Vec<_>>(),
            "omitted": results.entries.iter().filter(is_omitted).map(brief).collect::<Vec<_>>(),
            "searched": results.scopes.0,
            "area_suites": results.area_suites,
            "baselines": self.baselines.iter().map(baseline).collect::<Vec<_>>(),
        })
    }
}

/// Adds what `shard`, from [`ShardInfo::to_json`], says of the whole run to `results`. Returns its baselines.
pub fn read_setting(shard: &Value, results: &mut Results) -> Vec<Source> {
    for (suite, paths) in shard["searched"].as_object().into_iter().flatten() {
        items(paths).for_each(|path| results.scopes.add(suite, &text(path)));
    }
    results.area_suites = texts(&shard["area_suites"]);
    let source = |it: &Value| Source {
        path: names::decode(&text(&it["path"])).into_owned().into(),
        text: text(&it["text"]),
        suites: texts(&it["suites"]),
    };
    items(&shard["baselines"]).map(source).collect()
}
