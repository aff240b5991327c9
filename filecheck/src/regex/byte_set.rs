//! Sets of bytes: what one `.` or `[...]` stands for.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ByteSet([u64; 4]);

impl ByteSet {
    /// What `.` matches.
    pub const NOT_NEWLINE: ByteSet = ByteSet([!(1 << b'\n'), !0, !0, !0]);

    pub fn of(bytes: impl IntoIterator<Item = u8>) -> ByteSet {
        let mut set = ByteSet::default();
        bytes.into_iter().for_each(|byte| set.insert(byte));
        set
    }

    pub fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte >> 6)] |= 1 << (byte & 63);
    }

    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 != 0
    }

    pub fn union(self, other: ByteSet) -> ByteSet {
        ByteSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// What `[^...]` matches: all other bytes, but never a newline.
    pub fn negated(self) -> ByteSet {
        ByteSet(std::array::from_fn(|word| !self.0[word] & ByteSet::NOT_NEWLINE.0[word]))
    }

    pub fn with_both_cases(self) -> ByteSet {
        let letters = (b'a'..=b'z').filter(|&lower| self.contains(lower) || self.contains(lower.to_ascii_uppercase()));
        self.union(ByteSet::of(letters.flat_map(|lower| [lower, lower.to_ascii_uppercase()])))
    }

    /// How many bytes at the start of `text` are in this set.
    #[inline]
    pub fn prefix_length(&self, text: &[u8]) -> usize {
        let outside = if *self == ByteSet::NOT_NEWLINE {
            memchr::memchr(b'\n', text)
        } else {
            text.iter().position(|&byte| !self.contains(byte))
        };
        outside.unwrap_or(text.len())
    }
}
