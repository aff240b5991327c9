//! The HTML report: a table of the steps, and then a section for each that has something to show.

use relit_diff::{Hunk, escape_html, html_command, html_page, html_rows};

use crate::{Comparison, Step};

/// How many lines the browser lays out when it opens the page, and how many at a time after that.
const LINES_AT_FIRST: usize = 2000;
const LINES_AT_A_TIME: usize = 200;
/// The table links to this many of a step's functions, and folds the rest away.
const LISTED_FUNCTIONS: usize = 8;

/// `command` is the one that made the steps.
pub fn html_report(title: &str, command: &str, steps: &[Step]) -> String {
    let is_timed = steps.iter().any(|step| step.time.is_some());
    let mut page = Page { is_timed, table: String::new(), sections: String::new(), lines_left: LINES_AT_FIRST };
    for (index, step) in steps.iter().enumerate() {
        if let Some(chunk) = &step.chunk {
            page.table += &format!("<tr class=chunk><th colspan=5>{}</th></tr>\n", escape_html(chunk));
            page.sections += &format!("<h2>{}</h2>\n", escape_html(chunk));
        }
        page.add(step, &format!("step-{index}"));
    }
    let body = format!(
        "<h1>{}</h1>\n{}<table class=passes>\n\
         <tr><th>Pass</th><th>Lines changed</th><th>Functions</th><th class=figure>Ops</th>{}</tr>\n{}</table>\n{}",
        escape_html(title),
        html_command(command),
        if is_timed { "<th class=figure>Time</th>" } else { "" },
        page.table,
        page.sections,
    );
    html_page(title, include_str!("page.css"), &body, include_str!("page.js"))
}

struct Page {
    is_timed: bool,
    table: String,
    sections: String,
    lines_left: usize,
}

impl Page {
    fn add(&mut self, step: &Step, id: &str) {
        let comparison = step.comparison();
        let (name, outcome) = (escape_html(&step.title()), step.outcome(comparison.as_ref()));
        let is_quiet = !step.failed && comparison.as_ref().is_some_and(Comparison::is_same);
        let class = match (step.failed, is_quiet) {
            (true, _) => " class=bad",
            (false, true) => " class=quiet",
            (false, false) => "",
        };
        let mut links = Vec::new();
        if !is_quiet {
            let open = if comparison.is_some() || step.failed { " open" } else { "" };
            self.sections +=
                &format!("<details class=step id={id}{open}><summary{class}><b>{name}</b> {outcome}</summary>\n");
            if !step.error.is_empty() {
                self.sections += &format!("<pre class=bad>{}</pre>\n", escape_html(&step.error));
            }
            match &comparison {
                Some(comparison) => links = self.add_diff(&step.hunks(comparison), id),
                None => self.add_lines(step.after.text().split_inclusive('\n').map(escape_html), "<pre>", "</pre>"),
            }
            self.sections += "</details>\n";
        }

        let link = if is_quiet { name } else { format!("<a href=\"#{id}\">{name}</a>") };
        let options = if step.options.is_empty() {
            String::new()
        } else {
            format!(" <code>{}</code>", escape_html(&step.options))
        };
        self.table += &format!(
            "<tr{class}><td>{link}{options}</td><td>{outcome}</td><td>{}</td><td class=figure>{}</td>",
            function_list(&links),
            op_counts(step)
        );
        if self.is_timed {
            let time = step.time.map_or(String::new(), |time| format!("{:.3} ms", time.as_secs_f64() * 1e3));
            self.table += &format!("<td class=figure>{time}</td>");
        }
        self.table += "</tr>\n";
        for pass in &step.not_run {
            self.table +=
                &format!("<tr class=quiet><td>{}</td><td colspan=4>did not run</td></tr>\n", escape_html(pass));
        }
    }

    /// Adds a section for each function, and gives the links to them.
    fn add_diff(&mut self, hunks: &[Hunk], step_id: &str) -> Vec<String> {
        const TABLE: &str = "<table class=diff><colgroup><col class=number><col><col class=number><col></colgroup>\n";
        let mut links = Vec::new();
        for (index, hunks) in hunks.chunk_by(|a, b| a.section == b.section).enumerate() {
            let name =
                if hunks[0].section.is_empty() { "(no function)".into() } else { escape_html(&hunks[0].section) };
            links.push(format!("<a href=\"#{step_id}-{index}\">{name}</a>"));
            self.sections += &format!(
                "<section id={step_id}-{index}><h3><span>{name}</span>\
                 <button data-side=old>Copy old</button><button data-side=new>Copy new</button></h3>\n"
            );
            self.add_lines(hunks.iter().flat_map(html_rows), TABLE, "</table>");
            self.sections += "</section>\n";
        }
        links
    }

    /// Adds `lines` in pieces. Those that the browser is to lay out later take up about as much room until then.
    fn add_lines(&mut self, lines: impl Iterator<Item = String>, opening: &str, closing: &str) {
        for piece in Vec::from_iter(lines).chunks(LINES_AT_A_TIME) {
            let html = [opening, &piece.concat(), closing].concat();
            self.sections += &match self.lines_left {
                0 => format!(
                    "<div class=later style=height:{}px><script type=text/html>{html}</script></div>\n",
                    18 * piece.len()
                ),
                _ => html + "\n",
            };
            self.lines_left = self.lines_left.saturating_sub(piece.len());
        }
    }
}

fn function_list(links: &[String]) -> String {
    let (listed, folded) = links.split_at(links.len().min(LISTED_FUNCTIONS));
    match folded.len() {
        0 => listed.join(", "),
        more => format!("{}<details><summary>{more} more</summary>{}</details>", listed.join(", "), folded.join(", ")),
    }
}

fn op_counts(step: &Step) -> String {
    let after = step.after.op_count();
    match step.before.as_ref().map(|before| before.op_count()) {
        Some(before) if before != after => format!("{before} → {after}"),
        _ => after.to_string(),
    }
}
