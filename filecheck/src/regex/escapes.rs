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

/// `regex` with each such escape in its POSIX form. `None` if one has none where it stands.
pub(crate) fn to_posix(regex: &[u8]) -> Option<Vec<u8>> {
    let (mut result, mut rest, mut bracket_start) = (Vec::new(), regex, None);
    while let [first, after @ ..] = rest {
        let meaning = MEANINGS.iter().find(|(letter, _)| *first == b'\\' && after.first() == Some(letter));
        let length = match (first, bracket_start) {
            (b'\\', _) if meaning.is_some() || bracket_start.is_none() => 2.min(rest.len()),
            (b'[', Some(_)) if after.starts_with(b":") => memchr::memmem::find(rest, b":]").map_or(1, |end| end + 2),
            (b'[', None) => {
                let length = 1 + usize::from(after.starts_with(b"^"));
                bracket_start = Some(result.len() + length);
                length
            }
            // A `]` that comes first is a member.
            (b']', Some(start)) if result.len() > start => {
                bracket_start = None;
                1
            }
            _ => 1,
        };
        match (meaning, bracket_start) {
            (None, _) => result.extend(&rest[..length]),
            (Some((b'b', _)), None) => result.extend(b"([[:<:]]|[[:>:]])"),
            (Some((_, set)), None) => result.extend(set.as_bytes()),
            (Some((b'b' | b'D' | b'W' | b'S', _)), Some(_)) => return None,
            (Some((_, set)), Some(_)) => result.extend(&set.as_bytes()[1..set.len() - 1]),
        }
        rest = &rest[length..];
    }
    Some(result)
}
