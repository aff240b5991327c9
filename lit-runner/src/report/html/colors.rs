//! Shows in a page the text that a terminal was given.

use relit_diff::escape_html;

/// `text` as a block. The colours of explanations are kept, and all other escape sequences dropped.
pub fn block(text: &str) -> String {
    let plain = |text: &str| escape_html(&anstream::adapter::strip_str(text).to_string().replace("\r\n", "\n"));
    let starts = text.match_indices("\x1b[").map(|(start, _)| start).chain([text.len()]);
    let (mut html, mut start) = (String::from("<pre>"), 0);
    for piece in starts.map(|end| &text[std::mem::replace(&mut start, end)..end]) {
        let attributes = piece.strip_prefix("\x1b[").and_then(|rest| rest.split_once('m')).map(|(codes, _)| codes);
        html += &match attributes.and_then(element) {
            Some((name, class)) => format!("<{name} class={class}>{}</{name}>", plain(piece)),
            None => plain(piece),
        };
    }
    html + "</pre>"
}

fn element(attributes: &str) -> Option<(&'static str, &'static str)> {
    Some(match attributes {
        "7;31" => ("mark", "bad"),
        "7;32" => ("mark", "good"),
        "1;31" => ("strong", "bad"),
        "1" | "1;36" => ("span", "bold"),
        "2" => ("span", "quiet"),
        _ => return None,
    })
}
