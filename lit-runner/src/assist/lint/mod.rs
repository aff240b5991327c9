//! `--lint`: finds what a test seems to check and does not. Only `--fix` runs it.

mod baseline;
mod fix;
mod rules;
mod usage;

use relit_support::is_same_file;

use crate::console::{BOLD, fenced, paint, print};
use crate::error::{Error, OrCannot, Result};
use crate::options::BaselineChoice;
use crate::outcome::TESTS_FAILED;
use crate::report::github;
use crate::runtime::Runtime;
use crate::{discovery, paths};
use baseline::Baseline;
use rules::{Finding, lint_file};
use usage::Files;

pub fn run(runtime: &Runtime) -> Result<u8> {
    let (options, display) = (&runtime.options, &runtime.options.display);
    let known_path = if let BaselineChoice::Named(path) = &options.reports.baseline { Some(path) } else { None };
    let mut known = known_path.map(|path| Baseline::read(path)).transpose()?;
    let target = options.reports.write_baseline.as_ref();
    let written = target.map(|path| Baseline::to_replace(path)).transpose()?;
    let tests = discovery::discover(runtime)?.tests;
    let mut files = usage::of(&tests, runtime);
    if files.is_empty() {
        return Err(Error::NoTests);
    }
    let mut obstacles = Default::default();
    if options.fix {
        obstacles = fix::run(&tests, &files, runtime)?;
        // A cured RUN line may read a file in another way.
        files = usage::of(&tests, runtime);
    }
    let (mut report, mut entries, mut new_count, mut known_count) = (String::new(), Vec::new(), 0, 0);
    for (path, usage) in &files {
        let source = std::fs::read(path).or_cannot("read", path)?;
        let lines: Vec<&[u8]> = source.split(|&byte| byte == b'\n').collect();
        for Finding { line, column, rule, message, fix } in lint_file(path, &source, usage) {
            let text = String::from_utf8_lossy(lines.get(line.saturating_sub(1)).copied().unwrap_or_default());
            entries.extend(written.as_ref().map(|baseline| baseline.entry(path, rule, &text)));
            if known.as_mut().is_some_and(|known| known.take(&known.entry(path, rule, &text))) {
                known_count += 1;
                continue;
            }
            let place = paint(display.color, BOLD, &format!("{}:{line}:{column}:", paths::shorten(path).display()));
            let warning = paint(display.color, anstyle::AnsiColor::Magenta.on_default().bold(), "warning:");
            report += &fenced(format!("{place} {warning} {message} [{rule}]\n"));
            let obstacle = obstacles.get(path).filter(|obstacle| fix.is_some() && !obstacle.is_empty());
            report.extend(obstacle.map(|obstacle| fenced(format!("  not fixed: {obstacle}\n"))));
            report.extend(display.github.then(|| github::annotation(path, line as u64, rule, &message)));
            new_count += 1;
        }
    }
    report += &format!("{new_count} findings in {} files", files.len());
    report.extend(known.is_some().then(|| format!(", and {known_count} that the baseline lists")));
    let gone = known.as_ref().map_or(0, |known| known.count_left(files.keys()));
    report.extend(
        (gone > 0 && written.is_none())
            .then(|| format!("\n{gone} of the baseline's findings are gone; --write-baseline drops them")),
    );
    // Every finding is about to be a known one, unless there is a baseline to answer to.
    let has_failed = new_count > 0 && (known.is_some() || written.is_none());
    if let Some((baseline, path)) = written.zip(target) {
        if has_failed && known_path.is_some_and(|known| is_same_file(known, path)) {
            report += &format!("\nThere are new findings, so {} stays as it is", path.display());
        } else if !options.dry_run {
            baseline.write(files.keys(), entries)?;
            report += &format!("\nWrote {}", path.display());
        }
    }
    print(&(report + "\n"))?;
    Ok(if has_failed { TESTS_FAILED } else { 0 })
}
