//! Compiles rule files to patterns, and checks each rule against the definitions of its ops.

mod building;
mod dialects;
mod expansion;
mod matching;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::rc::Rc;

pub use dialects::Dialects;
use dialects::OpInfo;
use expansion::{Clause, Rule};

use crate::Result;
use crate::constraints::{Constraints, Kind};
use crate::source::{Item, Line};
use crate::tables::Code;

/// A rule that a dialect's table lists among the canonicalization patterns of its root.
pub struct CanonicalRule {
    pub root: String,
    pub path: String,
    pub function: String,
    pub benefit: i32,
}

/// The lines of a file that hold for all its rules.
#[derive(Default)]
struct Settings<'a> {
    state: Option<&'a str>,
    inherit: Option<&'a str>,
    fits: Option<&'a str>,
    locates_at_all: bool,
}

/// One way to read a rule, with one row of each table and one order of each `either`.
struct Function {
    rule: String,
    name: String,
    root: Rc<OpInfo>,
    benefit: i32,
}

pub struct Compiled {
    code: String,
    functions: Vec<Function>,
    state: Option<String>,
}

pub fn compile(items: &[Item], dialects: &mut Dialects) -> Result<Compiled> {
    let (mut settings, mut constraints, mut rules) = (Settings::default(), Constraints::default(), Vec::new());
    for item in items {
        let rest = item.head.rest.as_str();
        match item.head.keyword.as_str() {
            "rule" => rules.push(Rule::parse(item)?),
            "type" => constraints.declare(Kind::Type, item)?,
            "state" => settings.state = Some(rest),
            "inherit" => settings.inherit = Some(rest),
            "fits" => settings.fits = Some(rest),
            "locate" if rest == "all" => settings.locates_at_all = true,
            _ if item.head.is_in_prelude() => {}
            other => return Err(item.head.error(format_args!("unknown keyword `{other}`"))),
        }
    }
    let (mut code, mut functions) = (Code::default(), Vec::<Function>::new());
    for rule in rules {
        if functions.iter().any(|known| known.rule == rule.name) {
            return Err(rule.head.error(format_args!("`{}` is defined twice", rule.name)));
        }
        for (index, clauses) in rule.readings()?.into_iter().enumerate() {
            let name = format!("{}_{index}", rule.name);
            let mut writer = Writer::new(&settings, dialects, &mut constraints, &mut code, rule.head);
            let (root, function) = writer.function(&name, &clauses)?;
            code.tables += &function;
            functions.push(Function { rule: rule.name.to_owned(), name, root, benefit: rule.benefit });
        }
    }
    Ok(Compiled { code: code.tables, functions, state: settings.state.map(str::to_owned) })
}

impl Compiled {
    /// A module `compiled` with a function for each reading of each rule.
    pub fn as_functions(&self) -> String {
        format!(
            "#[allow(unused, irrefutable_let_patterns, clippy::all)]\npub(crate) mod compiled {{\nuse super::*;\n\
             use relit_rewrite::{{prelude::*, rules as rule, tables as rt}};\n{}}}\n",
            self.code
        )
    }

    /// The same, and the set `RULES` of them all.
    pub fn as_set(&self) -> String {
        let (state, set, whole) = match &self.state {
            Some(state) => (state.as_str(), format!("StatefulSet::<{state}>"), "RULES.set"),
            None => ("()", "PatternSet".to_owned(), "RULES"),
        };
        let entry = |Function { rule, name, benefit, .. }: &Function| {
            format!("    relit_rewrite::patterns!(@entry {state}, {rule}, compiled::{name}, &[], {benefit}),\n")
        };
        let entries: String = self.functions.iter().map(entry).collect();
        format!(
            "{}pub static RULES: relit_rewrite::{set} = relit_rewrite::{set}::new(&[\n{entries}]);\n\
             relit_rewrite::patterns!(@register &{whole});\n",
            self.as_functions()
        )
    }

    /// The rules as the table of a dialect sees them, if `module` includes them.
    pub fn in_module(&self, module: &str) -> impl Iterator<Item = CanonicalRule> {
        self.functions.iter().map(move |function| CanonicalRule {
            root: function.root.name.clone(),
            path: format!("{module}::{}", function.rule),
            function: format!("{module}::compiled::{}", function.name),
            benefit: function.benefit,
        })
    }
}

/// What a name in a rule stands for.
#[derive(Clone)]
enum Binding {
    /// An op that was matched.
    Op(Rc<OpInfo>),
    /// Anything else that is known before the first change.
    Matched,
    Made,
}

/// Writes the function for one reading of a rule.
struct Writer<'a, 'items> {
    settings: &'a Settings<'items>,
    dialects: &'a mut Dialects,
    constraints: &'a mut Constraints<'items>,
    code: &'a mut Code,
    /// The line that is being compiled.
    line: Line,
    bindings: HashMap<String, Binding>,
    /// The Rust for the value of each matched op but the root, outer and earlier ones first.
    inner_values: Vec<String>,
    /// The statements that decide whether the rule matches, and those that then change the IR.
    matching: String,
    changing: String,
    temporaries: usize,
}

impl<'a, 'items> Writer<'a, 'items> {
    fn new(
        settings: &'a Settings<'items>,
        dialects: &'a mut Dialects,
        constraints: &'a mut Constraints<'items>,
        code: &'a mut Code,
        line: &Line,
    ) -> Self {
        let given = ["ir"].into_iter().chain(settings.state.map(|_| "state"));
        Writer {
            settings,
            dialects,
            constraints,
            code,
            line: line.clone(),
            bindings: given.map(|name| (name.to_owned(), Binding::Matched)).collect(),
            inner_values: Vec::new(),
            matching: String::new(),
            changing: String::new(),
            temporaries: 0,
        }
    }

    /// The rule's root, and its code. While it matches, `ir` is borrowed so that nothing can change.
    fn function(&mut self, name: &str, clauses: &[(Line, Clause)]) -> Result<(Rc<OpInfo>, String)> {
        let mut root = None;
        for (line, clause) in clauses {
            self.line = line.clone();
            match (clause, &root) {
                (Clause::Pattern(text), None) => root = Some(self.match_root(text)?),
                (Clause::If(condition), Some(_)) => self.require(condition),
                (Clause::Let(text), Some(_)) => self.bind_rust(text)?,
                (Clause::Make(text), Some(_)) => self.make_named(text)?,
                (Clause::Result(text), Some(root)) => self.replace_root(root, text)?,
                _ => return Err(self.error("a rule has one pattern, and that comes first")),
            }
        }
        let root = root.ok_or_else(|| self.error("the rule has no pattern"))?;
        let state = self.settings.state.map_or(String::new(), |state| format!("state: &mut {state}, "));
        let (matching, mut changing) = (&self.matching, self.changing.clone());
        if let Some(inherit) = self.settings.inherit {
            changing = format!("    let inherited = {inherit}(View::op(op), ir);\n{changing}");
        }
        if self.settings.locates_at_all {
            changing =
                format!("    rule::locate_at_all(ir, View::op(op), &[{}]);\n{changing}", self.inner_values.join(", "));
        }
        let code = format!(
            "pub fn {name}({state}op: {}, changeable: &mut Ir) -> Rewrite {{\n    let ir = &*changeable;\n{matching}    \
             let ir = changeable;\n{changing}}}\n",
            root.view
        );
        Ok((root, code))
    }

    fn error(&self, message: impl std::fmt::Display) -> String {
        self.line.error(message)
    }

    fn temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("_{}", self.temporaries)
    }

    /// Each statement names its line, for the errors that only the Rust compiler can find.
    fn test(&mut self, statement: String) {
        self.matching += &format!("    {statement} // {}\n", self.line.place());
    }

    fn change(&mut self, statement: String) {
        self.changing += &format!("    {statement} // {}\n", self.line.place());
    }

    fn require(&mut self, condition: &str) {
        self.test(format!("require({condition})?;"));
    }
}
