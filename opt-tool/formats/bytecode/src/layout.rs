//! The numbers that the format fixes.

pub const MAGIC: &[u8] = b"ML\xefR";
/// What fills the gap before aligned data.
pub const PADDING: u8 = 0xcb;

pub const NEWEST_VERSION: u64 = 6;

/// The version of the format that brought each feature.
pub mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    /// The regions of an isolated op are a section of their own.
    pub const NESTED_SECTIONS: u64 = 2;
    pub const USE_LISTS: u64 = 3;
    /// Unknown locations of arguments are left out, and op names are counted.
    pub const OPTIONAL_LOCATIONS: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const COMPACT_SEGMENTS: u64 = 6;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Strings,
    Dialects,
    Entries,
    EntrySizes,
    Ops,
    Resources,
    ResourceSizes,
    Properties = 8,
}

impl Section {
    pub const COUNT: usize = Section::Properties as usize + 1;
    /// In a section's first byte: its data is aligned.
    pub const IS_ALIGNED: u8 = 0x80;
}

/// The bits that say which parts an op has.
pub mod has {
    pub const ATTRS: u8 = 1;
    pub const RESULTS: u8 = 1 << 1;
    pub const OPERANDS: u8 = 1 << 2;
    pub const SUCCESSORS: u8 = 1 << 3;
    pub const REGIONS: u8 = 1 << 4;
    pub const USE_LISTS: u8 = 1 << 5;
    pub const PROPERTIES: u8 = 1 << 6;
}

/// The kinds of resource.
pub mod resource {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}
