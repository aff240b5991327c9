//! Watching patterns and folds as they fire: `--trace-rewrites` and `--log-patterns`.

use std::any::Any;
use std::collections::BTreeSet;
use std::fmt::Write;

use relit_ir::text::{TextOptions, Writer};
use relit_ir::{Ir, Map, Op, RewriteObserver, Value};

use crate::cli::Settings;

/// Larger constants are left out of the trace.
const SHOWN_ELEMENTS: usize = 16;

#[derive(Default)]
pub struct Tracer {
    shows_diffs: bool,
    /// The line of each op as it last was. Printing whole functions instead would be quadratic.
    lines: Map<Op, String>,
    /// The name and place of the op that is being tried.
    site: String,
    pub text: String,
    pub fired: BTreeSet<&'static str>,
}

impl Tracer {
    /// Starts to watch `ir`, if a flag asks for that.
    pub fn attach(settings: &Settings, ir: &mut Ir) {
        let shows_diffs = settings.is_on("trace-rewrites");
        if shows_diffs || settings.path("log-patterns").is_some() {
            ir.swap_observer(Some(Box::new(Tracer { shows_diffs, ..Tracer::default() })));
        }
    }

    /// Stops watching, and returns what was seen.
    pub fn detach(ir: &mut Ir) -> Tracer {
        let observer = ir.swap_observer(None).and_then(|observer| (observer as Box<dyn Any>).downcast().ok());
        observer.map_or_else(Tracer::default, |tracer| *tracer)
    }

    /// Brings the lines of `changed` up to date, and returns the old and new line of each that differs.
    fn update(&mut self, ir: &Ir, changed: &[Op]) -> Vec<(Option<String>, Option<String>)> {
        let mut differences = Vec::new();
        for &op in changed.iter().collect::<BTreeSet<_>>() {
            let new = (!op.is_erased(ir)).then(|| line(op, ir));
            let old = match &new {
                Some(new) => self.lines.insert(op, new.clone()),
                None => self.lines.remove(&op),
            };
            differences.extend((old != new).then_some((old, new)));
        }
        differences
    }
}

impl RewriteObserver for Tracer {
    fn before(&mut self, ir: &Ir, op: Op, changed: &[Op]) {
        if self.shows_diffs {
            self.update(ir, changed);
            self.site = format!("{} at {}", op.name(ir), op.location(ir));
        }
    }

    fn after(&mut self, ir: &Ir, _: Op, pattern: Option<&'static str>, changed: &[Op]) {
        self.fired.extend(pattern);
        if self.shows_diffs {
            let (old, new): (Vec<_>, Vec<_>) = self.update(ir, changed).into_iter().unzip();
            let _ = writeln!(self.text, "// {} on {}", pattern.unwrap_or("fold"), self.site);
            for (sign, lines) in [('-', old), ('+', new)] {
                lines.into_iter().flatten().for_each(|line| _ = writeln!(self.text, "{sign} {line}"));
            }
        }
    }
}

/// An op on one line, without its regions. A value keeps its number for the whole run.
fn line(op: Op, ir: &Ir) -> String {
    let options = TextOptions { elide_elements_above: Some(SHOWN_ELEMENTS), ..TextOptions::default() };
    let (mut out, results) = (Writer::new(options, None), op.results(ir));
    let values = |out: &mut Writer, values: &[Value]| out.commas(values, |out, value| write!(out, "%{}", value.id()));
    values(&mut out, results);
    write!(out, "{}{}(", if results.is_empty() { "" } else { " = " }, op.name(ir));
    values(&mut out, op.operands(ir));
    out.text(")");
    if !op.attrs(ir).is_empty() {
        out.text(" ");
        out.dictionary(op.attrs(ir).iter().copied());
    }
    out.text(if results.is_empty() { "" } else { " : " });
    out.commas(results, |out, result| out.ty(result.ty(ir)));
    String::from_utf8_lossy(&out.finish().unwrap_or_default()).into_owned()
}
