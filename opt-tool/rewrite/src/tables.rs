//! The names that generated op tables use. Rust snippets in a definition file can use them too.

use std::any::Any;

pub use relit_ir::control_flow::{ExitsRegion, LoopLike, RegionBranch, verify_edges};
pub use relit_ir::def::*;
pub use relit_ir::effects::{DynamicEffects, EffectDef, EffectKind, Speculatable};
pub use relit_ir::interfaces::*;
pub use relit_ir::verify::{constraints, function_body, function_signature, region_blocks, traits};
pub use relit_ir::{Diagnostic, FloatFormat, Sign, Verdict, View};
use relit_ir::{FromAttr, Ir, Op};
pub use relit_syntax::{
    DefaultDialect, Directive, Element, Format, HasType, NameValues, ParseParams, StandsFor, Syntax, TypeRule,
    TypeSource, UnknownMnemonic,
};

pub use crate::inlining::Inlining;
pub use crate::{Canonicalize, Folded, Folder, KeepsConstants, Materialize};

pub type Interface = &'static (dyn Any + Sync);

/// An attribute that the verifier has found present and well-formed.
#[track_caller]
pub fn required<T: FromAttr>(op: Op, ir: &Ir, name: &str) -> T {
    op.read(ir, name).unwrap_or_else(|| panic!("'{}' was used without a valid `{name}`", op.name(ir)))
}

/// What a hook can fail with: a diagnostic, or a message to report at the op.
pub trait Failure {
    fn at(self, op: Op, ir: &Ir) -> Diagnostic;
}

impl Failure for Diagnostic {
    #[inline]
    fn at(self, _: Op, _: &Ir) -> Diagnostic {
        self
    }
}

impl Failure for String {
    fn at(self, op: Op, ir: &Ir) -> Diagnostic {
        op.plain_error(ir, self)
    }
}

#[inline]
pub fn located<T>(result: Result<T, impl Failure>, op: Op, ir: &Ir) -> Result<T, Diagnostic> {
    result.map_err(|failure| failure.at(op, ir))
}

/// The Rust enum of an `enum` item.
#[macro_export]
macro_rules! define_enum {
    ($name:ident, $def:ident, $($case:ident = $value:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u64)]
        pub enum $name {
            $($case = $value,)*
        }

        impl relit_ir::FromAttr for $name {
            fn from_attr(attr: relit_ir::Attr) -> Option<Self> {
                let value = $def.read_alike(attr)?;
                [$(Self::$case),*].into_iter().find(|&case| case as u64 == value)
            }
        }

        impl From<$name> for relit_ir::Attr {
            fn from(case: $name) -> Self {
                $def.attr(case as u64)
            }
        }
    };
}

/// The Rust type of an `enum` item with `flags`.
#[macro_export]
macro_rules! define_flags {
    ($name:ident, $def:ident, $($flag:ident = $value:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u64);

        impl $name {
            $(pub const $flag: Self = Self($value);)*

            pub fn contains(self, flags: Self) -> bool {
                self.0 & flags.0 == flags.0
            }
        }

        impl relit_ir::FromAttr for $name {
            fn from_attr(attr: relit_ir::Attr) -> Option<Self> {
                $def.read(attr).map(Self)
            }
        }

        impl From<$name> for relit_ir::Attr {
            fn from(flags: $name) -> Self {
                $def.attr(flags.0)
            }
        }
    };
}
