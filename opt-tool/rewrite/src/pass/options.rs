//! The options of a pass: a struct in Rust, and `--canonicalize="top-down=false max-iterations=3"` on a command line.

use std::any::Any;
use std::fmt;

/// Declares the options of a pass. A field's comment is its help, and its name with dashes is the option's.
///
/// ```text
/// options! {
///     pub struct Options {
///         /// Start with the first op rather than the last
///         top_down: bool = true,
///         /// Names of patterns not to apply
///         disabled as "disable-patterns": Vec<String>,
///         ..limits: Limits, // options that several passes share
///     }
/// }
/// ```
#[macro_export]
macro_rules! options {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident {
        $(#[doc = $help:literal] $field:ident $(as $spelling:literal)?: $ty:ty $(= $default:expr)?,)*
        $(..$group:ident: $group_ty:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone)]
        $visibility struct $name {
            $(#[doc = $help] pub $field: $ty,)*
            $(pub $group: $group_ty,)*
        }

        impl Default for $name {
            fn default() -> Self {
                $name { $($field: $crate::options!(@default $($default)?),)* $($group: Default::default(),)* }
            }
        }

        impl $crate::pass::PassOptions for $name {
            fn fields(&mut self) -> Vec<$crate::pass::Field<'_>> {
                let own: Vec<$crate::pass::Field> = vec![$($crate::pass::Field {
                    name: $crate::options!(@name $field $($spelling)?),
                    help: $help.trim(),
                    value: &mut self.$field,
                }),*];
                own.into_iter()$(.chain(self.$group.fields()))*.collect()
            }

            fn copy(&self) -> Box<dyn $crate::pass::PassOptions> {
                Box::new(self.clone())
            }
        }
    };
    (@default) => { Default::default() };
    (@default $value:literal) => { $crate::pass::FromLiteral::from_literal($value) };
    (@default $value:expr) => { $value };
    (@name $field:ident) => { stringify!($field).replace('_', "-") };
    (@name $field:ident $spelling:literal) => { $spelling.to_owned() };
}

/// Declares an enum that an option can have, with the spelling of each case. The first is the default.
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident { $($(#[$case_doc:meta])* $case:ident = $spelling:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$case_doc])* $case,)+
        }

        impl Default for $name {
            fn default() -> Self {
                [$(Self::$case),+][0]
            }
        }

        impl $crate::pass::OptionValue for $name {
            fn set(&mut self, text: &str) -> Result<(), String> {
                *self = match text {
                    $($spelling => Self::$case,)+
                    _ => return Err(format!("one of {}", [$($spelling),+].join(", "))),
                };
                Ok(())
            }

            fn text(&self) -> Option<String> {
                Some(match self { $(Self::$case => $spelling,)+ }.to_owned())
            }
        }
    };
}

/// What [`options!`](crate::options!) implements. `()` is for a pass without any.
pub trait PassOptions: Any + Send + Sync {
    fn fields(&mut self) -> Vec<Field<'_>>;

    fn copy(&self) -> Box<dyn PassOptions>;
}

pub struct Field<'a> {
    pub name: String,
    pub help: &'static str,
    pub value: &'a mut dyn OptionValue,
}

/// The type of an option.
pub trait OptionValue {
    /// Fails with what the text should have been, as in "an integer".
    fn set(&mut self, text: &str) -> Result<(), String>;

    /// As it would be written. `None` if it would be left out.
    fn text(&self) -> Option<String>;
}

/// Lets the default of a `String` be written as a literal.
#[doc(hidden)]
pub trait FromLiteral<L> {
    fn from_literal(literal: L) -> Self;
}

impl<T> FromLiteral<T> for T {
    fn from_literal(literal: T) -> T {
        literal
    }
}

impl FromLiteral<&str> for String {
    fn from_literal(literal: &str) -> String {
        literal.to_owned()
    }
}

impl PassOptions for () {
    fn fields(&mut self) -> Vec<Field<'_>> {
        Vec::new()
    }

    fn copy(&self) -> Box<dyn PassOptions> {
        Box::new(())
    }
}

impl OptionValue for bool {
    fn set(&mut self, text: &str) -> Result<(), String> {
        *self = match text {
            "" | "1" | "true" | "True" | "TRUE" => true,
            "0" | "false" | "False" | "FALSE" => false,
            _ => return Err("true or false".to_owned()),
        };
        Ok(())
    }

    fn text(&self) -> Option<String> {
        Some(self.to_string())
    }
}

macro_rules! parsed_values {
    ($($ty:ty: $wanted:literal, $format:literal;)*) => {$(
        impl OptionValue for $ty {
            fn set(&mut self, text: &str) -> Result<(), String> {
                text.parse().map(|value| *self = value).map_err(|_| $wanted.to_owned())
            }

            fn text(&self) -> Option<String> {
                Some(format!($format, self))
            }
        }
    )*};
}

parsed_values! {
    i64: "an integer", "{}";
    f64: "a number", "{:?}";
    String: "text", "{}";
}

/// Values with commas between. Giving the option again adds to them.
impl<T: OptionValue + Default> OptionValue for Vec<T> {
    fn set(&mut self, text: &str) -> Result<(), String> {
        for piece in split_outside_brackets(text, |next| next == ',') {
            self.push_mut(T::default()).set(unwrapped(piece))?;
        }
        Ok(())
    }

    fn text(&self) -> Option<String> {
        let protected = |text: String| if text.contains(',') { format!("{{{text}}}") } else { text };
        (!self.is_empty()).then(|| self.iter().filter_map(T::text).map(protected).collect::<Vec<_>>().join(","))
    }
}

impl dyn PassOptions {
    /// Takes in settings such as `a=1 b c={x y}`.
    pub(super) fn parse(&mut self, text: &str) -> Result<(), String> {
        for setting in split_outside_brackets(text, char::is_whitespace) {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let Some(field) = self.fields().into_iter().find(|field| field.name == name) else {
                return Err(format!("<Pass-Options-Parser>: no such option {name}"));
            };
            let value = unwrapped(value);
            field.value.set(value).map_err(|wanted| format!("for the --{name} option: '{value}' is not {wanted}"))?;
        }
        Ok(())
    }
}

/// `{a=1 b=2}`, or nothing for a pass without options.
impl fmt::Display for dyn PassOptions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let setting = |Field { name, value, .. }: &Field| {
            let text = value.text()?;
            Some(if text.contains([' ', ',']) { format!("{name}={{{text}}}") } else { format!("{name}={text}") })
        };
        let mut options = self.copy();
        let fields = options.fields();
        let mut settings: Vec<String> = fields.iter().filter_map(setting).collect();
        settings.sort();
        if fields.is_empty() { Ok(()) } else { write!(f, "{{{}}}", settings.join(" ")) }
    }
}

/// The non-empty pieces between separators that are outside brackets and quotes.
pub(super) fn split_outside_brackets(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut quote) = (0usize, None);
    let splits_here = |next: char| {
        match (quote, next) {
            (Some(open), _) => quote = (next != open).then_some(open),
            (None, '"' | '\'') => quote = Some(next),
            (None, '{' | '(' | '[') => depth += 1,
            (None, '}' | ')' | ']') => depth = depth.saturating_sub(1),
            (None, _) => return depth == 0 && is_separator(next),
        }
        false
    };
    text.split(splits_here).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// A value without the quotes or braces around all of it.
fn unwrapped(value: &str) -> &str {
    let is_one_piece = split_outside_brackets(value, |next| next == ',').len() == 1;
    let inside = |(open, close)| value.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('{', '}')]
        .into_iter()
        .find_map(inside)
        .filter(|_| is_one_piece)
        .map_or(value, str::trim)
}
