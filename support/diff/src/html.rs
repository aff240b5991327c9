//! What our web pages share: their frame, and side-by-side diffs.

use crate::words::{pieces, visible};
use crate::{Hunk, Line};

/// A page that loads nothing else. It suits light and dark screens, opens what a link points at, and makes each
/// `<button class=copy>` copy the element before it.
pub fn html_page(title: &str, style: &str, body: &str, script: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n<meta name=viewport content=\"width=device-width\">\n\
         <title>{}</title>\n<style>\n{}{style}</style>\n{body}<script>\n{}{script}</script>\n</html>\n",
        escape_html(title),
        include_str!("page.css"),
        include_str!("page.js"),
    )
}

/// A command line, with a button that copies it.
pub fn html_command(text: &str) -> String {
    format!("<div class=command><pre>{}</pre><button class=copy>Copy</button></div>\n", escape_html(text))
}

/// `text` so that it stays text, in an element or in a quoted attribute.
pub fn escape_html(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\'' => out.push_str("&#39;"),
            _ => out.push(visible(c)),
        }
    }
    out
}

/// The rows of a table of four columns, with the old text on the left and the new on the right.
pub fn html_rows(hunk: &Hunk) -> impl Iterator<Item = String> {
    let header = format!("<tr><td class=hunk colspan=4>{}</td></tr>\n", escape_html(&hunk.header()));
    let rows = hunk.rows.iter().map(|row| {
        let class = if row.changed { " class=changed" } else { "" };
        format!("<tr{class}>{}{}</tr>\n", cells(row.old.as_ref(), "old"), cells(row.new.as_ref(), "new"))
    });
    std::iter::once(header).chain(rows)
}

fn cells(line: Option<&Line>, side: &str) -> String {
    let Some(line) = line else { return "<td class=none colspan=2></td>".into() };
    let mut html = format!("<th class={side}>{}</th><td class={side}>", line.number);
    for (piece, marked) in pieces(line.text, &line.marks) {
        html.extend(marked.then_some("<mark>"));
        html += &escape_html(piece);
        html.extend(marked.then_some("</mark>"));
    }
    html + if line.has_newline { "</td>" } else { " <i>(no newline)</i></td>" }
}
