//! Side-by-side diffs for a web page.

use crate::words::{pieces, visible};
use crate::{Hunk, Line};

/// The CSS that [`write_html`] needs. It suits light and dark pages.
pub const HTML_STYLE: &str = "\
table.diff { width: 100%; table-layout: fixed; border-collapse: collapse; font: 12px/1.5 ui-monospace, monospace }
.diff col.number { width: 8ch }
.diff td { padding: 0 1ch; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere }
.diff th { padding: 0 1ch; vertical-align: top; text-align: right; font-weight: normal; opacity: .6; user-select: none }
.diff .hunk { background: #4a90e222 }
.diff .old { background: #f8514922 }
.diff .new { background: #2ea04322 }
.diff .none { background: #8881 }
.diff mark { color: inherit; border-radius: 2px }
.diff .old mark { background: #f8514966 }
.diff .new mark { background: #2ea04366 }
";

/// Appends `text` so that it stays text, in an element or in a quoted attribute.
pub fn escape_html(text: &str, out: &mut String) {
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
}

/// Appends a table with the old text on the left and the new on the right.
pub fn write_html(hunks: &[Hunk], out: &mut String) {
    out.push_str("<table class=diff><colgroup><col class=number><col><col class=number><col></colgroup>\n");
    for hunk in hunks {
        out.extend(["<tr><td class=hunk colspan=4>", &hunk.header(), "</td></tr>\n"]);
        for row in &hunk.rows {
            out.push_str("<tr>");
            write_cells(row.old.as_ref(), if row.changed { " class=old" } else { "" }, out);
            write_cells(row.new.as_ref(), if row.changed { " class=new" } else { "" }, out);
            out.push_str("</tr>\n");
        }
    }
    out.push_str("</table>\n");
}

fn write_cells(line: Option<&Line>, attributes: &str, out: &mut String) {
    let Some(line) = line else { return out.push_str("<td class=none colspan=2></td>") };
    out.extend(["<th>", &line.number.to_string(), "</th><td", attributes, ">"]);
    for (piece, marked) in pieces(line.text, &line.marks) {
        out.extend(marked.then_some("<mark>"));
        escape_html(piece, out);
        out.extend(marked.then_some("</mark>"));
    }
    out.push_str(if line.has_newline { "</td>" } else { " <i>(no newline)</i></td>" });
}
