//! Marks the ops that are to get no device, chosen by the name of their function or by the name in their location.
//!
//! Filters of functions apply first and in order, so a later one overrides an earlier. Remarks say what each did.

use regex::bytes::{Regex, RegexBuilder};
use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::Func;
use relit_ir::{LocationKind, Severity};
use relit_rewrite::prelude::*;

use super::target::{SKIP_ANNOTATION, functions, kernels};

pub static PASS: Pass<Options> =
    pass!("tfl-tac-filter", "Keep chosen functions and ops from being assigned a device", run).titled("TacFilterPass");

options! {
    pub struct Options {
        /// Each is skip-function:REGEX, include-function:REGEX or skip-op:REGEX
        filters: Vec<String>,
        /// Start with TensorFlow's three sample filters
        use_test_setting: bool,
    }
}

/// What `use-test-setting` stands for.
const SAMPLE_FILTERS: &[&str] =
    &["skip-function:^testFunction", "include-function:testFunctionInclude", "skip-op:^test_op"];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    SkipFunction,
    IncludeFunction,
    SkipOp,
}

struct Filter {
    action: Action,
    pattern: Regex,
}

fn run(module: Module, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let samples = if cx.use_test_setting { SAMPLE_FILTERS } else { &[] };
    let filters: Result<Vec<_>, _> =
        samples.iter().copied().chain(cx.filters.iter().map(String::as_str)).map(Filter::parse).collect();
    let mut filters = filters.map_err(|message| module.plain_error(ir, message))?;
    filters.sort_by_key(|filter| filter.action == Action::SkipOp);
    for (number, filter) in filters.iter().enumerate() {
        let (kind, pattern) = (filter.kind(), filter.pattern.as_str());
        remark(*module, ir, format!("Tac filter ({number}): filter type: {kind}, filter_pattern: \"{pattern}\""));
        let mut was_applied = false;
        for function in functions(*module, ir) {
            was_applied |= match filter.action {
                Action::SkipOp => filter.apply_to_ops(number, function, ir),
                _ => filter.apply_to_function(number, function, ir),
            };
        }
        if !was_applied {
            remark(*module, ir, format!("Tac filter ({number}) specified but not applied to any op"));
        }
    }
    Ok(())
}

fn remark(op: Op, ir: &Ir, message: String) {
    ir.report(Diagnostic::new(Severity::Remark, op.location(ir), message));
}

impl Filter {
    fn parse(text: &str) -> Result<Filter, String> {
        let (action, pattern) = match text.split_once(':') {
            Some(("skip-function", pattern)) => (Action::SkipFunction, pattern),
            Some(("include-function", pattern)) => (Action::IncludeFunction, pattern),
            Some(("skip-op", pattern)) => (Action::SkipOp, pattern),
            _ => return Err(format!("filter '{text}' must start with skip-function:, include-function: or skip-op:")),
        };
        let pattern = RegexBuilder::new(pattern).unicode(false).build();
        Ok(Filter { action, pattern: pattern.map_err(|cause| format!("filter '{text}' is invalid: {cause}"))? })
    }

    fn kind(&self) -> &'static str {
        match self.action {
            Action::SkipFunction => "function filter SKIP_TARGET_ANNOTATION",
            Action::IncludeFunction => "function filter INCLUDE_TARGET_ANNOTATION",
            Action::SkipOp => "op filter",
        }
    }

    fn apply_to_function(&self, number: usize, function: Func, ir: &mut Ir) -> bool {
        if !self.pattern.is_match(function.function().sym_name(ir).as_bytes()) {
            return false;
        }
        for op in kernels(function, ir) {
            if self.action == Action::SkipFunction {
                ir.set_attr(op, SKIP_ANNOTATION, Attr::unit());
            } else {
                ir.remove_attr(op, SKIP_ANNOTATION);
            }
        }
        remark(*function, ir, format!("filtered by tac filter ({number})"));
        true
    }

    fn apply_to_ops(&self, number: usize, function: Func, ir: &mut Ir) -> bool {
        let matches =
            |it: &LocationKind| matches!(it, LocationKind::Named(name, _) if self.pattern.is_match(name.as_bytes()));
        let mut names = std::collections::BTreeSet::new();
        for op in kernels(function, ir) {
            if op.location(ir).find(matches).is_some() {
                ir.set_attr(op, SKIP_ANNOTATION, Attr::unit());
                names.insert(format!("\"{}\"", op.name(ir)));
            }
        }
        let names = Vec::from_iter(names).join(", ");
        if !names.is_empty() {
            remark(*function, ir, format!("all ops filtered by tac filter ({number}): {names}"));
        }
        !names.is_empty()
    }
}
