//! Groups failures whose reasons differ only in their particulars.

use std::collections::BTreeMap;

use super::Entry;
use crate::reason;

/// Each cause with its failures, the commonest first.
pub fn group<'a>(failures: &[&'a Entry<'a>]) -> Vec<(String, Vec<&'a Entry<'a>>)> {
    let mut groups: BTreeMap<String, Vec<&Entry>> = BTreeMap::new();
    failures.iter().for_each(|entry| groups.entry(cause(&reason::of(&entry.outcome))).or_default().push(entry));
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, entries)| std::cmp::Reverse(entries.len()));
    groups
}

/// `reason` with `…` for what is quoted or bracketed, and for each word that holds a number, a symbol or a path.
/// Advice after a semicolon is left out.
fn cause(reason: &str) -> String {
    let (mut general, mut rest) = (String::new(), reason);
    while let Some(first) = rest.chars().next() {
        let closer =
            ['\'', '"', '`', '(', '<'].iter().zip(['\'', '"', '`', ')', '>']).find(|(opener, _)| **opener == first);
        // A quote that was cut short runs to the end.
        let enclosed = closer.map(|(_, closer)| rest[1..].find(closer).map_or(rest.len(), |length| length + 2));
        let start = enclosed.unwrap_or(0);
        let end = rest[start..].find(' ').map_or(rest.len(), |length| start + length);
        let word = rest[..end].trim_end_matches([':', ',', ';']);
        let is_particular = enclosed.is_some() || word.contains(|c: char| c.is_ascii_digit() || "@%/".contains(c));
        // The first word is the tool, and a signal tells one crash from another.
        let is_kept = !is_particular || general.is_empty() || general.ends_with("signal ");
        general += if is_kept { word } else { "…" };
        if rest[..end].ends_with(';') {
            break;
        }
        general.extend([&rest[word.len()..end], " "]);
        rest = rest[end..].trim_start_matches(' ');
    }
    general.trim_end().replace("input line …", "input lines …")
}

#[cfg(test)]
mod tests {
    use super::cause;

    #[test]
    fn particulars_give_way() {
        assert_eq!(
            cause("opt2: unknown flag '--a b', see @f, in x/y.mlir; or not"),
            "opt2: unknown flag …, see …, in …"
        );
        assert_eq!(
            cause("FileCheck: no match in input line 3: `é 'cut sh…"),
            "FileCheck: no match in input lines …: …"
        );
        assert_eq!(cause("opt was killed by signal 11: can't"), "opt was killed by signal 11: can't");
    }
}
