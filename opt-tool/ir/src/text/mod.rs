//! The text of types, attributes and locations, as mlir-opt prints it. Ops are printed by the `syntax` crate.

mod aliases;
mod attrs;
mod elements;
mod locations;
mod types;

use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

use aliases::Aliases;

use crate::{Attr, DYNAMIC, Location, Map, Resource, Type};

/// When the buffer is this full, it goes to the sink.
const FLUSH_AT: usize = 1 << 16;

#[derive(Clone)]
pub struct TextOptions {
    /// Constants with more elements are replaced by a placeholder.
    pub elide_elements_above: Option<usize>,
    /// Constants with more elements are written in hex.
    pub hex_elements_above: Option<usize>,
    /// Bools too may be hex, which MLIR 22 and its successors read in different ways.
    pub hex_bools: bool,
    /// Locations are written to be read by people, not by the parser.
    pub pretty_locations: bool,
}

impl Default for TextOptions {
    fn default() -> TextOptions {
        TextOptions {
            elide_elements_above: None,
            hex_elements_above: Some(100),
            hex_bools: true,
            pretty_locations: false,
        }
    }
}

/// Writes text to a buffer, and from there to a sink if it has one. `write!` works on it and cannot fail.
#[derive(Default)]
pub struct Writer<'a> {
    out: Vec<u8>,
    sink: Option<&'a mut dyn io::Write>,
    failure: Option<io::Error>,
    /// While above zero, someone will look back at the buffer, so it must not be flushed.
    held: u32,
    options: TextOptions,
    aliases: Arc<Aliases>,
    type_texts: Map<Type, Box<[u8]>>,
    distinct_ids: Map<u64, usize>,
    resources: Vec<Resource>,
    seen_resources: crate::Set<Resource>,
}

/// Makes writers, on any thread, that spell everything as the one that it came from does.
pub struct Forker {
    options: TextOptions,
    aliases: Arc<Aliases>,
}

impl Forker {
    pub fn fork<'a>(&self) -> Writer<'a> {
        Writer { options: self.options.clone(), aliases: self.aliases.clone(), ..Writer::default() }
    }
}

impl<'a> Writer<'a> {
    pub fn new(options: TextOptions, sink: Option<&'a mut dyn io::Write>) -> Writer<'a> {
        Writer { options, sink, ..Writer::default() }
    }

    /// The text that `write` produces with the default options.
    pub fn render(write: impl FnOnce(&mut Writer)) -> String {
        let mut writer = Writer::default();
        write(&mut writer);
        String::from_utf8_lossy(&writer.out).into_owned()
    }

    pub fn forker(&self) -> Forker {
        Forker { options: self.options.clone(), aliases: self.aliases.clone() }
    }

    /// A fork's text, unless it numbered or listed something, which only the one writer of a file can do.
    pub fn into_fork_text(self) -> Option<Vec<u8>> {
        (self.distinct_ids.is_empty() && self.resources.is_empty()).then_some(self.out)
    }

    /// Sends the rest to the sink. Without a sink, returns all the text.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.flush();
        self.failure.map_or(Ok(self.out), Err)
    }

    /// Called between pieces of output, so that a large one is never held in memory whole.
    #[inline]
    pub fn flush_if_full(&mut self) {
        if self.out.len() >= FLUSH_AT && self.held == 0 {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.aliases.is_collecting() {
            self.out.clear();
        } else if let Some(sink) = &mut self.sink {
            if self.failure.is_none() {
                self.failure = sink.write_all(&self.out).err();
            }
            self.out.clear();
        }
    }

    /// Runs `write`, and returns where in the buffer its text starts.
    fn holding(&mut self, write: impl FnOnce(&mut Self)) -> usize {
        let start = self.out.len();
        self.held += 1;
        write(self);
        self.held -= 1;
        start
    }

    #[inline]
    pub fn text(&mut self, text: &str) {
        match *text.as_bytes() {
            [only] => self.out.push(only),
            _ => self.out.extend_from_slice(text.as_bytes()),
        }
    }

    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.out.extend_from_slice(bytes);
    }

    #[inline]
    pub fn spaces(&mut self, count: usize) {
        self.out.resize(self.out.len() + count, b' ');
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) {
        self.text(itoa::Buffer::new().format(number));
    }

    /// A size, stride or offset: `?` if it is dynamic.
    pub fn dim(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.number(size) }
    }

    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        io::Write::write_fmt(&mut self.out, arguments).expect("a buffer takes any text");
    }

    /// Writes each item, with `, ` between them.
    #[inline]
    pub fn commas<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            write(self, item);
        }
    }

    /// A string in quotes, with `\XX` for quotes and for anything but printable ASCII.
    pub fn quoted(&mut self, bytes: &[u8]) {
        self.out.push(b'"');
        let is_plain =
            bytes.iter().fold(true, |all, &byte| all & matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\'));
        let (plain, escaped) = bytes.split_at(if is_plain { bytes.len() } else { 0 });
        self.bytes(plain);
        for &byte in escaped {
            match byte {
                b'\\' => self.text("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte),
                _ => {
                    self.out.push(b'\\');
                    self.out.extend(hex_digits(byte));
                }
            }
        }
        self.out.push(b'"');
    }

    /// Two upper-case hex digits for each byte.
    pub fn hex(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(FLUSH_AT) {
            let start = self.out.len();
            self.out.resize(start + 2 * chunk.len(), 0);
            for (digits, &byte) in self.out[start..].as_chunks_mut::<2>().0.iter_mut().zip(chunk) {
                *digits = hex_digits(byte);
            }
            self.flush_if_full();
        }
    }

    /// A bare identifier as it is, and anything else in quotes.
    pub fn keyword_or_string(&mut self, bytes: &[u8]) {
        let starts_well = bytes.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_');
        if starts_well && bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')) {
            self.bytes(bytes);
        } else {
            self.quoted(bytes);
        }
    }

    /// `@name`.
    pub fn symbol(&mut self, name: crate::Name) {
        self.text("@");
        self.keyword_or_string(name.as_bytes());
    }

    /// A dialect's type (`!`) or attribute (`#`): `!dialect.body` where that would parse back, else `!dialect<body>`.
    fn dialect_symbol(&mut self, sigil: &str, dialect: &str, write_body: impl FnOnce(&mut Self)) {
        write!(self, "{sigil}{dialect}.");
        let dot = self.out.len() - 1;
        let start = self.holding(write_body);
        let body = &self.out[start..];
        let name = body.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_')).count();
        let rest_is_bracketed = matches!(body[name..], [] | [b'<', .., b'>']);
        if !(body.first().is_some_and(u8::is_ascii_alphabetic) && rest_is_bracketed) {
            self.out[dot] = b'<';
            self.text(">");
        }
    }

    /// The resources that the text so far refers to.
    pub fn resources(&self) -> &[Resource] {
        &self.resources
    }
}

/// Without a table or a branch, so that loops over it vectorize.
#[inline]
fn hex_digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| digit + if digit < 10 { b'0' } else { b'A' - 10 })
}

/// `'i32', 'f32'`, as diagnostics list types.
pub fn quoted_types(types: &[Type]) -> String {
    Writer::render(|w| w.commas(types, |w, ty| write!(w, "'{ty}'")))
}

/// `1, 2, 3`, as diagnostics list numbers.
pub fn comma_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    Writer::render(|w| w.commas(items, |w, item| write!(w, "{item}")))
}

/// `2x?x4`.
pub fn shape_text(shape: &[i64]) -> String {
    shape.iter().map(|&size| Writer::render(|w| w.dim(size))).collect::<Vec<_>>().join("x")
}

macro_rules! displayed_by {
    ($($ty:ty => $method:ident),*) => {$(
        impl Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&Writer::render(|writer| writer.$method(*self)))
            }
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

displayed_by!(Type => ty, Attr => attr, Location => location);
