//! Line diffs with the changed words marked, rendered for a terminal or as side-by-side HTML.
//!
//! ```
//! use relit_diff::{Diff, Style};
//!
//! let hunks = Diff::new("a\nx = 1\n", "a\nx = 2\n").hunks(3);
//! let mut text = String::new();
//! relit_diff::write_terminal(&hunks, Style::Plain, &mut text);
//! assert_eq!(text, "@@ -1,2 +1,2 @@\n a\n-x = 1\n+x = 2\n");
//! ```
//!
//! This crate does no I/O and depends on no other part of relit.

mod align;
mod html;
mod lines;
mod terminal;
mod words;

pub use align::align;
pub use html::{escape_html, html_command, html_page, html_rows};
pub use lines::{Diff, Hunk, Line, Pair, Row};
pub use terminal::{Side, Style, write_marked, write_terminal};
pub use words::{Marks, changed_tokens, changed_words, words};
