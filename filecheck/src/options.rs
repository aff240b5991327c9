//! The settings that decide a verdict.

/// How a check file is read and matched. Each field is the `FileCheck` flag of the same name.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The words that start a directive. `CHECK` if empty.
    pub check_prefixes: Vec<String>,
    /// The words that hide the rest of their line. `COM` and `RUN` if empty.
    pub comment_prefixes: Vec<String>,
    /// What follows each `-D`: `NAME=text` or `#NAME=expression`.
    pub defines: Vec<Vec<u8>>,
    pub implicit_check_not: Vec<Vec<u8>>,
    pub allow_deprecated_dag_overlap: bool,
    pub allow_empty: bool,
    pub allow_unused_prefixes: bool,
    pub enable_var_scope: bool,
    pub ignore_case: bool,
    pub match_full_lines: bool,
    pub strict_whitespace: bool,
    /// No flag: whether `\d` and its kin mean what they do to PyPI's `filecheck`.
    pub perl_escapes: bool,
}

impl Options {
    /// The check prefixes in force.
    pub fn active_check_prefixes(&self) -> Vec<&str> {
        or_default(&self.check_prefixes, &["CHECK"])
    }

    /// The comment prefixes in force.
    pub fn active_comment_prefixes(&self) -> Vec<&str> {
        or_default(&self.comment_prefixes, &["COM", "RUN"])
    }

    /// Whether the blanks around a pattern are part of it.
    pub(crate) fn keeps_margins(&self) -> bool {
        self.strict_whitespace && self.match_full_lines
    }
}

fn or_default<'a>(given: &'a [String], default: &[&'a str]) -> Vec<&'a str> {
    if given.is_empty() { default.to_vec() } else { given.iter().map(String::as_str).collect() }
}
