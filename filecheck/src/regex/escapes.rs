//! Perl's escapes, which a POSIX regex takes for plain letters without a word of warning.

const MEANINGS: [(u8, &str); 9] = [
    (b'd', "[0-9]"),
    (b'D', "[^0-9]"),
    (b'w', "[[:alnum:]_]"),
    (b'W', "[^[:alnum:]_]"),
    (b's', "[[:space:]]"),
    (b'S', "[^[:space:]]"),
    (b'b', "[[:<:]] or [[:>:]]"),
    (b'n', "[[:space:]]"),
    (b't', "[[:blank:]]"),
];

/// The offset of the first such escape in `regex`, and advice on it.
pub(crate) fn perl_escape(regex: &[u8]) -> Option<(usize, String)> {
    let mut at = 0;
    loop {
        at += memchr::memchr(b'\\', regex.get(at..)?)?;
        if let Some(&(letter, meaning)) = MEANINGS.iter().find(|(letter, _)| regex.get(at + 1) == Some(letter)) {
            let letter = char::from(letter);
            return Some((
                at,
                format!("in a FileCheck regex, `\\{letter}` is only the letter {letter}; write {meaning}"),
            ));
        }
        at += 2;
    }
}
