//! What the tool can do, as text: `--list-passes` and `--show-dialects`.

use std::fmt::Write;

use crate::registry::{DIALECTS, PASSES};

pub fn passes() -> String {
    let mut passes: Vec<_> = PASSES.all().collect();
    passes.sort_by_key(|pass| pass.name);
    let mut text = "Passes:\n".to_owned();
    for pass in passes {
        let _ = writeln!(text, "  --{:<53} -   {}", pass.name, pass.summary);
        for option in pass.options {
            let _ = writeln!(text, "    --{:<51} - {}", format!("{}={}", option.name, option.default), option.help);
        }
    }
    text
}

pub fn dialects() -> String {
    let mut names: Vec<_> = DIALECTS.0.iter().map(|dialect| dialect.name).collect();
    names.sort_unstable();
    format!("Available Dialects: {}\n", names.join(","))
}
