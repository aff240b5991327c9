//! Passes: how one is declared, how a pipeline of them is written, and how it is run.

mod functions;
mod manager;
mod options;
mod pipeline;

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Deref;

pub use functions::for_each_isolated;
pub use manager::{Observer, PassContext, PassManager, Unobserved};
pub use options::{Field, FromLiteral, OptionValue, PassOptions};
pub use pipeline::{Pipeline, Stage};
use relit_ir::{Ir, Op, OpDef, Verdict, View};

/// A pass, or a named pipeline of passes, whose options are an `O`.
/// Declare one with [`pass!`](crate::pass!) or [`pipeline!`](crate::pipeline!).
pub struct Pass<O = ()> {
    def: PassDef,
    options: PhantomData<fn(O)>,
}

/// A [`Pass`] in a list, where the types of options differ.
pub type AnyPass = dyn Deref<Target = PassDef> + Sync;

pub struct PassDef {
    /// Its flag, without dashes.
    pub name: &'static str,
    /// One line for `--list-passes` and the pass reference.
    pub summary: &'static str,
    /// What IR dumps call it, if not its name in camel case.
    title: Option<&'static str>,
    defaults: fn() -> Box<dyn PassOptions>,
    body: PassBody,
}

enum PassBody {
    Run {
        /// The one kind of op that it runs on, if there is just one. A pipeline nests it under that.
        anchor: Option<&'static OpDef>,
        runs_on: fn(&'static OpDef) -> bool,
        run: fn(Op, &mut Ir, &dyn Any, &PassManager) -> Verdict,
    },
    /// Adds the stages that it stands for.
    Pipeline(fn(&dyn Any, &mut Pipeline)),
}

/// All the passes of a tool, in groups.
#[derive(Clone, Copy)]
pub struct PassTable(pub &'static [&'static [&'static AnyPass]]);

/// Declares a pass from its flag, its summary and a function `fn(root: V, ir: &mut Ir, cx: &PassContext<O>) -> Verdict`.
/// The view `V` says which ops it runs on: `func::Func`, `builtin::Module`, or `Op` for any.
///
/// A pass on functions may run on several at once. It changes nothing outside its function, and it does not panic
/// if other functions are missing: what it made of such a copy is dropped.
#[macro_export]
macro_rules! pass {
    ($name:literal, $summary:literal, $run:path $(,)?) => {
        $crate::pass::Pass::new($name, $summary, $run, |op, ir, options, manager| {
            $run(relit_ir::View::wrap(op), ir, &manager.context(options))
        })
    };
}

/// Declares a name for other passes from its flag, its summary and a function `fn(options: &O, &mut Pipeline)`.
#[macro_export]
macro_rules! pipeline {
    ($name:literal, $summary:literal, $expand:path $(,)?) => {
        $crate::pass::Pass::pipeline($name, $summary, $expand, |options, pipeline| {
            $expand($crate::pass::own_options(options), pipeline)
        })
    };
}

#[doc(hidden)]
pub fn own_options<O: Any>(options: &dyn Any) -> &O {
    options.downcast_ref().expect("a stage has the options of its pass")
}

impl<O: PassOptions + Default> Pass<O> {
    #[doc(hidden)]
    pub const fn new<V: View>(
        name: &'static str,
        summary: &'static str,
        _typed: fn(V, &mut Ir, &PassContext<O>) -> Verdict,
        run: fn(Op, &mut Ir, &dyn Any, &PassManager) -> Verdict,
    ) -> Pass<O> {
        Pass::with_body(name, summary, PassBody::Run { anchor: V::ONLY, runs_on: V::matches, run })
    }

    #[doc(hidden)]
    pub const fn pipeline(
        name: &'static str,
        summary: &'static str,
        _typed: fn(&O, &mut Pipeline),
        expand: fn(&dyn Any, &mut Pipeline),
    ) -> Pass<O> {
        Pass::with_body(name, summary, PassBody::Pipeline(expand))
    }

    const fn with_body(name: &'static str, summary: &'static str, body: PassBody) -> Pass<O> {
        let def = PassDef { name, summary, title: None, defaults: || Box::new(O::default()), body };
        Pass { def, options: PhantomData }
    }

    pub const fn titled(mut self, title: &'static str) -> Pass<O> {
        self.def.title = Some(title);
        self
    }
}

impl<O> Deref for Pass<O> {
    type Target = PassDef;

    fn deref(&self) -> &PassDef {
        &self.def
    }
}

impl PassDef {
    pub fn default_options(&self) -> Box<dyn PassOptions> {
        (self.defaults)()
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
    pub fn all(self) -> impl Iterator<Item = &'static PassDef> {
        self.0.iter().copied().flatten().map(|&pass| &**pass)
    }

    pub fn find(self, name: &str) -> Option<&'static PassDef> {
        self.all().find(|pass| pass.name == name)
    }

    /// `; did you mean 'x'?` for a name that is close to a pass's, or else nothing.
    pub fn suggestion(self, name: &str) -> String {
        let nearest = relit_support::nearest_name(name, self.all().map(|pass| pass.name));
        nearest.map_or(String::new(), |nearest| format!("; did you mean '{nearest}'?"))
    }
}
