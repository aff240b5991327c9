//! The names that generated op tables use. Rust snippets in a definition file can use them too.

use std::any::Any;

pub use relit_ir::control_flow::{ExitsRegion, LoopLike, RegionBranch, verify_edges};
pub use relit_ir::def::*;
pub use relit_ir::effects::{DynamicEffects, EffectDef, EffectKind, Speculatable};
pub use relit_ir::interfaces::*;
pub use relit_ir::verify::{constraints, function_body, function_signature, region_blocks, traits};
use relit_ir::{Attr, FromAttr, Ir, Op};
pub use relit_ir::{Diagnostic, FloatFormat, Sign, Verdict, View};
pub use relit_syntax::{
    DefaultDialect, Directive, Element, Format, HasType, NameValues, ParseParams, StandsFor, Syntax, TypeRule,
    TypeSource, UnknownMnemonic,
};

pub use crate::conversion::Converter;
pub use crate::inlining::Inlining;
pub use crate::{Attempt, Canonicalize, Folded, Folder, KeepsConstants, Materialize, Pattern};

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

/// The Rust enum of an `enum` item or a `one_of`.
pub trait Case: Sized {
    fn numbered(value: u64) -> Option<Self>;
}

pub fn set_attr(op: Op, ir: &mut Ir, name: &str, value: Attr) {
    ir.set_attr(op, name, value);
}

/// Sets or removes a unit attribute.
pub fn set_flag(op: Op, ir: &mut Ir, name: &str, is_set: bool) {
    if is_set { ir.set_attr(op, name, Attr::unit()) } else { _ = ir.remove_attr(op, name) }
}

/// What the views' `new` return in one dialect. It is the dialect's own type so that it can have their setters.
#[macro_export]
macro_rules! define_builder {
    () => {
        /// A `V` that does not exist yet. It has a setter for each attribute, and the rest of [`relit_ir::Build`].
        #[must_use]
        pub struct New<V>(relit_ir::OpSpec, std::marker::PhantomData<V>);

        #[allow(dead_code)]
        impl<V: relit_ir::OpKind> New<V> {
            #[inline]
            fn with_attr(mut self, name: &str, value: relit_ir::Attr) -> Self {
                self.0.set_attr(name, value);
                self
            }

            #[inline]
            fn of_operands(groups: &[&[relit_ir::Value]]) -> Self {
                let mut spec = relit_ir::OpSpec::new(V::DEF);
                spec.set_operand_groups(groups);
                New(spec, std::marker::PhantomData)
            }
        }

        impl<V: relit_ir::View> relit_ir::Build for New<V> {
            type View = V;

            #[inline]
            fn spec(&mut self) -> &mut relit_ir::OpSpec {
                &mut self.0
            }

            #[inline]
            fn into_spec(self) -> relit_ir::OpSpec {
                self.0
            }
        }
    };
}

/// Defines a [`Case`].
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
                $crate::tables::Case::numbered($def.read_alike(attr)?)
            }
        }

        impl $crate::tables::Case for $name {
            fn numbered(value: u64) -> Option<Self> {
                [$(Self::$case),*].into_iter().find(|&case| case as u64 == value)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(&$def.spell(*self as u64))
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

        impl std::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, flags: Self) -> Self {
                Self(self.0 & flags.0)
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, flags: Self) -> Self {
                Self(self.0 | flags.0)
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
