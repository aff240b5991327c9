//! Interned strings.

use std::borrow::Cow;
use std::fmt;

use super::intern::{Interned, interner};

/// An interned string: an attribute's name, a symbol, or the content of a string attribute. MLIR's strings are bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(Interned<Spelling>);

struct Spelling {
    bytes: &'static [u8],
    text: Cow<'static, str>,
}

interner!(NAMES: Spelling);

impl Name {
    pub fn new(bytes: impl AsRef<[u8]>) -> Name {
        fn intern(bytes: &[u8]) -> Name {
            let spell = |bytes: &[u8]| {
                let bytes = &*bytes.to_vec().leak();
                Spelling { bytes, text: String::from_utf8_lossy(bytes) }
            };
            Name(NAMES.intern(bytes, |bytes, stored| same_bytes(bytes, stored.bytes), spell))
        }
        intern(bytes.as_ref())
    }

    #[inline]
    pub fn as_bytes(self) -> &'static [u8] {
        self.0.0.bytes
    }

    /// The text, with U+FFFD for any bytes that are not UTF-8.
    #[inline]
    pub fn as_str(self) -> &'static str {
        &self.0.0.text
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Name {
        Name::new(text)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Name {
        Name::new(text)
    }
}

impl PartialEq<&str> for Name {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        same_bytes(self.as_bytes(), other.as_bytes())
    }
}

/// `a == b` for names and keywords, which are so short that calling `memcmp` costs more than comparing them.
#[inline]
pub fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    fn ends<const N: usize>(bytes: &[u8]) -> Option<([u8; N], [u8; N])> {
        Some((*bytes.first_chunk()?, *bytes.last_chunk()?))
    }
    match a.len() {
        len if len != b.len() => false,
        len @ 1..4 => a[0] == b[0] && a[len / 2] == b[len / 2] && a[len - 1] == b[len - 1],
        4..8 => ends::<4>(a) == ends::<4>(b),
        8..=16 => ends::<8>(a) == ends::<8>(b),
        _ => a == b,
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Name) -> std::cmp::Ordering {
        self.as_bytes().cmp(other.as_bytes())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Name) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
