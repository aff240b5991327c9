//! The attributes of this dialect nest, and an inner one is written without its mnemonic.

use relit_ir::def::ParamDef;
use relit_ir::text::Writer;
use relit_syntax::{Parse, Parser};

use super::*;

/// A Rust value that is stored as an attribute.
pub trait Piece: Sized {
    const DEF: &'static ParamDef;

    fn params(&self) -> Vec<Attr>;

    fn from_params(params: &[Attr]) -> Option<Self>;

    fn parse(parser: &mut Parser) -> Parse<Self>;

    fn print(&self, writer: &mut Writer);

    fn attr(&self) -> Attr {
        Attr::dialect(Self::DEF, self.params())
    }

    fn of(attr: Attr) -> Option<Self> {
        Self::from_params(attr.params(Self::DEF)?)
    }
}

pub fn parse<P: Piece>(parser: &mut Parser) -> Parse<Vec<Attr>> {
    P::parse(parser).map(|piece| piece.params())
}

pub fn print<P: Piece>(writer: &mut Writer, params: &[Attr]) {
    P::from_params(params).iter().for_each(|piece| piece.print(writer));
}

pub fn array<P: Piece>(pieces: &[P]) -> Attr {
    Attr::array(pieces.iter().map(P::attr))
}

pub fn members<P: Piece>(array: Attr) -> Option<Vec<P>> {
    array.as_array()?.iter().map(|&member| P::of(member)).collect()
}

/// A parameter that is the unit attribute if it is absent.
pub fn optional<T>(attr: Attr, read: impl FnOnce(Attr) -> Option<T>) -> Option<Option<T>> {
    if attr.is_unit() { Some(None) } else { read(attr).map(Some) }
}

pub fn print_list<P: Piece>(writer: &mut Writer, brackets: &str, pieces: &[P]) {
    writer.text(&brackets[..1]);
    writer.commas(pieces, |writer, piece| piece.print(writer));
    writer.text(&brackets[1..]);
}

/// Declares a piece that is a list of others between brackets.
macro_rules! list {
    ($(#[$doc:meta])* $name:ident = $def:ident, $brackets:literal of $member:ty) => {
        $(#[$doc])*
        pub struct $name(pub Vec<$member>);

        impl Piece for $name {
            const DEF: &'static ParamDef = &$def;

            fn params(&self) -> Vec<Attr> {
                vec![array(&self.0)]
            }

            fn from_params(params: &[Attr]) -> Option<Self> {
                members(*params.first()?).map($name)
            }

            fn parse(parser: &mut Parser) -> Parse<Self> {
                parser.list($brackets, <$member>::parse).map($name)
            }

            fn print(&self, writer: &mut Writer) {
                print_list(writer, $brackets, &self.0);
            }
        }
    };
}

/// What a file of pieces needs.
pub(super) mod prelude {
    pub use relit_ir::def::ParamDef;
    pub use relit_ir::text::{Writer, comma_list};
    pub use relit_syntax::{Parse, Parser};

    pub use super::{Piece, array, members, optional, print_list};
}
