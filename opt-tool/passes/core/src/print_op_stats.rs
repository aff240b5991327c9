//! Counts the ops of each kind.

use std::collections::BTreeMap;

use relit_rewrite::prelude::*;

pub static PASS: Pass<Options> =
    pass!("print-op-stats", "Print how many ops there are of each kind", run).titled("PrintOpStats");

options! {
    pub struct Options {
        /// Print a JSON object
        json: bool,
    }
}

fn run(root: Op, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    root.walk::<Op>(ir).into_iter().for_each(|op| *counts.entry(op.name(ir)).or_default() += 1);
    cx.print(&if cx.json { json(&counts) } else { table(&counts) });
    Ok(())
}

fn json(counts: &BTreeMap<&str, usize>) -> String {
    let entries = counts.iter().map(|(name, count)| format!("  {name:?} : {count}"));
    format!("{{\n{}\n}}\n", entries.collect::<Vec<_>>().join(",\n"))
}

/// The names are aligned at their first dot.
fn table(counts: &BTreeMap<&str, usize>) -> String {
    let parts = |name: &'_ str| {
        name.split_once('.').map_or((String::new(), name.to_owned()), |(a, b)| (format!("{a}."), b.to_owned()))
    };
    let rows: Vec<_> = counts.iter().map(|(name, count)| (parts(name), count)).collect();
    let left = rows.iter().map(|((dialect, _), _)| dialect.len()).max().unwrap_or(0).max(1) + 2;
    let right = rows.iter().map(|((_, mnemonic), _)| mnemonic.len()).max().unwrap_or(0);
    let lines =
        rows.iter().map(|((dialect, mnemonic), count)| format!("{dialect:>left$}{mnemonic:right$} , {count}\n"));
    format!("Operations encountered:\n-----------------------\n{}", lines.collect::<String>())
}
