//! What TensorFlow's registry says of each of its ops, whether or not this dialect defines it.
//!
//! `ops/registry.txt` has one line an op, and explains the notation.

use std::sync::LazyLock;

use relit_ir::Map;

static LINES: LazyLock<Map<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("ops/registry.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| Some((line.split(['!', ' ']).next()?, line))).collect()
});

/// One op of the registry.
#[derive(Clone, Copy)]
pub struct Registered(&'static str);

/// A group of inputs or outputs.
#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    pub name: &'a str,
    /// A data type such as `DT_FLOAT`, or the attribute that holds the type, or the list of them.
    pub element: &'a str,
    pub length: Length<'a>,
    pub is_ref: bool,
}

/// How many tensors a group has.
#[derive(Clone, Copy)]
pub enum Length<'a> {
    One,
    /// As many as this attribute says.
    Counted(&'a str),
    /// One for each type of its list.
    Listed,
}

impl Registered {
    /// By TensorFlow's name for it, such as `AddV2`.
    pub fn find(name: &str) -> Option<Registered> {
        LINES.get(name).copied().map(Registered)
    }

    fn columns(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|').map(str::trim)
    }

    pub fn is_stateful(self) -> bool {
        self.columns().next().is_some_and(|name| name.ends_with('!'))
    }

    pub fn inputs(self) -> impl Iterator<Item = Parameter<'static>> {
        self.parameters(1)
    }

    pub fn outputs(self) -> impl Iterator<Item = Parameter<'static>> {
        self.parameters(2)
    }

    /// Each attribute's name, and its default as the text of an `AttrValue`.
    pub fn attrs(self) -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
        self.columns().skip(3).map(|attr| attr.split_once('=').map_or((attr, None), |(name, it)| (name, Some(it))))
    }

    fn parameters(self, column: usize) -> impl Iterator<Item = Parameter<'static>> {
        let words = self.columns().nth(column).unwrap_or_default().split_whitespace();
        words.filter_map(|word| word.split_once(':')).map(|(name, ty)| {
            let (length, element) = match ty.split_once('*') {
                None => (Length::One, ty),
                Some(("", list)) => (Length::Listed, list),
                Some((count, element)) => (Length::Counted(count), element),
            };
            Parameter { name, element: element.trim_start_matches('&'), length, is_ref: element.starts_with('&') }
        })
    }
}
