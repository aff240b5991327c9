//! Passes: how one is declared, how a pipeline of them is written, and how it is run.

mod manager;
mod options;
mod pipeline;

pub use manager::{Observer, PassContext, PassManager};
pub use options::{OptionKind, Options, PassOption};
pub use pipeline::{Pipeline, Stage};
use relit_ir::{Ir, Op, OpDef, Verdict, View};

/// A pass, or a named pipeline of passes. Declare one with [`pass!`](crate::pass!) or [`Pass::pipeline`].
pub struct Pass {
    /// Its flag, without dashes.
    pub name: &'static str,
    /// One line for `--list-passes` and the pass reference.
    pub summary: &'static str,
    /// What IR dumps call it, if not its name in camel case.
    pub title: Option<&'static str>,
    pub options: &'static [PassOption],
    pub body: PassBody,
}

pub enum PassBody {
    Run {
        /// The one kind of op that it runs on, if there is just one. A pipeline nests it under that.
        anchor: Option<&'static OpDef>,
        runs_on: fn(&'static OpDef) -> bool,
        run: fn(Op, &mut Ir, &PassContext) -> Verdict,
    },
    /// The text of the pipeline that it stands for.
    Pipeline(fn(&Options) -> String),
}

/// All the passes of a tool, in groups.
#[derive(Clone, Copy)]
pub struct PassTable(pub &'static [&'static [&'static Pass]]);

/// Declares a pass from its flag, its summary and a function `fn(root: V, ir: &mut Ir, cx: &PassContext) -> Verdict`.
/// The view `V` says which ops it runs on: `func::Func`, `builtin::Module`, or `Op` for any.
#[macro_export]
macro_rules! pass {
    ($name:literal, $summary:literal, $run:path $(,)?) => {
        $crate::pass::Pass::new($name, $summary, $run, |op, ir, cx| $run(relit_ir::View::wrap(op), ir, cx))
    };
}

impl Pass {
    #[doc(hidden)]
    pub const fn new<V: View>(
        name: &'static str,
        summary: &'static str,
        _typed: fn(V, &mut Ir, &PassContext) -> Verdict,
        run: fn(Op, &mut Ir, &PassContext) -> Verdict,
    ) -> Pass {
        Pass {
            name,
            summary,
            title: None,
            options: &[],
            body: PassBody::Run { anchor: V::ONLY, runs_on: V::matches, run },
        }
    }

    /// A name for other passes, written as `--pass-pipeline` takes them: `"inline,func.func(cse)"`.
    pub const fn pipeline(name: &'static str, summary: &'static str, expand: fn(&Options) -> String) -> Pass {
        Pass { name, summary, title: None, options: &[], body: PassBody::Pipeline(expand) }
    }

    pub const fn with_options(self, options: &'static [PassOption]) -> Pass {
        Pass { options, ..self }
    }

    pub const fn titled(self, title: &'static str) -> Pass {
        Pass { title: Some(title), ..self }
    }

    /// What IR dumps and timing reports call it.
    pub fn title(&self) -> String {
        let words = self.name.split('-').filter(|word| !word.is_empty());
        self.title.map_or_else(
            || words.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<String>() + "Pass",
            Into::into,
        )
    }
}

impl PassTable {
    pub fn all(self) -> impl Iterator<Item = &'static Pass> {
        self.0.iter().copied().flatten().copied()
    }

    pub fn find(self, name: &str) -> Option<&'static Pass> {
        self.all().find(|pass| pass.name == name)
    }

    /// `; did you mean 'x'?` for a name that is close to a pass's, or else nothing.
    pub fn suggestion(self, name: &str) -> String {
        let nearest = relit_support::nearest_name(name, self.all().map(|pass| pass.name));
        nearest.map_or(String::new(), |nearest| format!("; did you mean '{nearest}'?"))
    }
}
