//! The HTML report: one page with no scripts, that loads nothing else.

use crate::{Comparison, Step};
use relit_diff::escape_html;

const STYLE: &str = "\
:root { color-scheme: light dark }
body { margin: 2em; font: 14px/1.5 system-ui, sans-serif }
h1 { font-size: 1.4em }
a { color: inherit }
.passes { border-collapse: collapse; margin-bottom: 2em }
.passes :is(td, th) { padding: .2em 1em; border-bottom: 1px solid #8884; text-align: left }
.passes :is(td, th):nth-child(n + 3) { text-align: right; font-variant-numeric: tabular-nums }
.quiet { opacity: .55 }
.failed { color: #e5534b; font-weight: bold }
details { margin: 1em 0; border: 1px solid #8886; border-radius: 4px }
summary { padding: .4em 1em; background: #8882; cursor: pointer }
pre { margin: 0; padding: 1em; overflow: auto; font: 12px/1.5 ui-monospace, monospace }
";

/// A longer section starts closed, so that the browser need not lay it out.
const MAX_OPEN_BYTES: usize = 200_000;

/// A page with a table of the steps, their times and op counts, and then each one's side-by-side diff.
pub fn html_report(title: &str, steps: &[Step]) -> String {
    let title = escaped(title);
    let timed = steps.iter().any(|step| step.time.is_some());
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>\n{STYLE}{}</style>\n<h1>{title}</h1>\n\
         <table class=passes>\n<tr><th>Pass</th><th>Lines changed</th><th>Ops</th>{}</tr>\n",
        relit_diff::HTML_STYLE,
        if timed { "<th>Time</th>" } else { "" },
    );
    let mut sections = String::new();
    for (index, step) in steps.iter().enumerate() {
        let comparison = step.comparison();
        let (name, outcome) = (escaped(&step.title()), step.outcome(comparison.as_ref()));
        let quiet = comparison.as_ref().is_some_and(Comparison::is_same);
        let class = match (step.failed, quiet) {
            (true, _) => " class=failed",
            (false, true) => " class=quiet",
            (false, false) => "",
        };
        let link = if quiet { name.clone() } else { format!("<a href=\"#step-{index}\">{name}</a>") };
        page += &format!("<tr{class}><td>{link}</td><td>{outcome}</td><td>{}</td>", op_counts(step));
        if timed {
            let time = step.time.map_or(String::new(), |time| format!("{:.3} ms", time.as_secs_f64() * 1e3));
            page += &format!("<td>{time}</td>");
        }
        page += "</tr>\n";

        if !quiet {
            let mut body = String::new();
            match &comparison {
                Some(comparison) => relit_diff::write_html(&comparison.hunks(), &mut body),
                None => body = format!("<pre>{}</pre>\n", escaped(step.after.text())),
            }
            let open = if comparison.is_some() && body.len() <= MAX_OPEN_BYTES { " open" } else { "" };
            sections += &format!("<details id=step-{index}{open}><summary{class}><b>{name}</b> {outcome}</summary>\n");
            sections.extend([&body, "</details>\n"]);
        }
    }
    page + "</table>\n" + &sections + "</html>\n"
}

fn op_counts(step: &Step) -> String {
    let after = step.after.op_count();
    match step.before.as_ref().map(|before| before.op_count()) {
        Some(before) if before != after => format!("{before} → {after}"),
        _ => after.to_string(),
    }
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    escape_html(text, &mut html);
    html
}
