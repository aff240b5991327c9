//! Writes one op's `OpDef`.

use super::{Compiler, compute, hook_pair};
use crate::Result;
use crate::constraints::Constraint;
use crate::format::{self, Derivation};
use crate::model::{Arity, OpModel, Part};
use crate::rules::CanonicalRule;
use crate::source::{Line, split, split_first, substitute};

const CHECK: &str = "(op: Op, ir: &Ir) -> rt::Verdict";

/// When a check runs. The order decides which of two errors is reported, and follows MLIR's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Structure,
    Constraints,
    Predicates,
    RegionConstraints,
    Traits,
    Own,
    RegionTraits,
    OwnRegions,
}

/// What an op's lines add to its definition, beyond its parts.
#[derive(Default)]
struct Extras {
    checks: Vec<(Stage, String)>,
    interfaces: Vec<String>,
    effects: Vec<String>,
    /// Canonicalization patterns, each with its benefit.
    patterns: Vec<(i32, String)>,
}

impl Compiler<'_> {
    pub(super) fn op_def(&mut self, name: &str, model: &OpModel, rules: &[CanonicalRule]) -> Result<String> {
        let mut extras =
            Extras { checks: vec![(Stage::Constraints, "rt::constraints".to_owned())], ..Extras::default() };
        if !model.regions.is_empty() {
            extras.checks.push((Stage::RegionConstraints, "rt::region_blocks".to_owned()));
        }
        extras.interfaces.extend(model.traits.iter().map(|name| format!("&std::marker::PhantomData::<{name}>")));
        for line in &model.lines {
            self.add_line(&mut extras, model, line)?;
        }
        // All the readings of a rule are one pattern, so that the driver tries it once.
        let own: Vec<_> = rules.iter().filter(|rule| rule.root == name).collect();
        for readings in own.chunk_by(|a, b| a.path == b.path) {
            let calls: Vec<_> = readings.iter().map(|it| format!("{}(rt::View::wrap(op), ir)", it.function)).collect();
            let (rule, call) = (readings[0], calls.join(".or_else(|| ") + &")".repeat(calls.len() - 1));
            extras.patterns.push((rule.benefit, self.pattern(&rule.path, rule.benefit, &call)));
        }
        if !extras.patterns.is_empty() {
            extras.patterns.sort_by_key(|&(benefit, _)| -benefit);
            let patterns: Vec<_> = extras.patterns.drain(..).map(|(_, pattern)| pattern).collect();
            extras.interfaces.push(format!("&rt::Canonicalize({})", self.code.list("rt::Pattern", &patterns)));
        }
        // The last line counts, so that an op overrides its families. The syntax goes first: it is looked up most.
        if let Some(line) = model.lines.iter().rfind(|line| matches!(line.keyword.as_str(), "syntax" | "custom")) {
            extras.interfaces.push(self.syntax(model, line)?);
        }
        extras.interfaces.reverse();
        extras.checks.sort_by_key(|&(stage, _)| stage);
        let (region_checks, checks): (Vec<_>, Vec<_>) =
            extras.checks.into_iter().partition(|check| check.0 >= Stage::RegionTraits);
        let [checks, region_checks] = [checks, region_checks]
            .map(|checks| self.code.list("rt::Check", &checks.into_iter().map(|(_, check)| check).collect::<Vec<_>>()));

        let flags: String = model.flags().map(|flag| format!(".union(rt::Flags::{flag})")).collect();
        let attrs = model.attrs.iter().map(|attr| self.attr_def(attr, name)).collect::<Result<Vec<_>>>()?;
        let regions: Vec<_> = model.regions.iter().map(region_def).collect();
        let successors: Vec<_> = model.successors.iter().map(|part| format!("rt::Arity::{:?}", part.arity)).collect();
        Ok(format!(
            "rt::OpDef {{ name: {name:?}, dialect: Some(&DIALECT), flags: rt::Flags::empty(){flags}, operands: {}, \
             results: {}, attrs: {}, regions: {}, successors: {}, effects: {}, checks: {checks}, \
             region_checks: {region_checks}, interfaces: {} }}",
            self.value_defs(&model.operands),
            self.value_defs(&model.results),
            self.code.list("rt::AttrDef", &attrs),
            self.code.list("rt::RegionDef", &regions),
            self.code.list("rt::Arity", &successors),
            self.code.list("rt::EffectDef", &extras.effects),
            self.code.interfaces(&extras.interfaces),
        ))
    }

    fn value_defs(&mut self, parts: &[Part]) -> String {
        let mut defs = Vec::new();
        for Part { name, arity, constraint, .. } in parts {
            let constraint = self.type_constraint(constraint);
            defs.push(format!(
                "rt::ValueDef {{ name: {name:?}, arity: rt::Arity::{arity:?}, constraint: {constraint} }}"
            ));
        }
        self.code.list("rt::ValueDef", &defs)
    }

    fn type_constraint(&mut self, Constraint { summary, test, strict, .. }: &Constraint) -> String {
        let strict = strict.as_ref().map_or("None".to_owned(), |it| format!("Some({})", self.type_constraint(it)));
        let value = format!("rt::TypeConstraint {{ summary: \"{summary}\", accepts: {test}, strict: {strict} }}");
        self.code.value("rt::TypeConstraint", &value)
    }

    fn attr_def(&mut self, Part { name, arity, constraint, detail }: &Part, op: &str) -> Result<String> {
        if !constraint.cases.is_empty() && !detail.is_empty() && constraint.cases.iter().all(|case| case.0 != *detail) {
            return Err(format!("{op}: the default of `{name}` is none of its cases"));
        }
        let default = match (&constraint.make, detail.strip_prefix('{').and_then(|text| text.strip_suffix('}'))) {
            _ if detail.is_empty() => None,
            (_, Some(snippet)) => Some(snippet.to_owned()),
            (Some(make), None) => Some(substitute(make, &[("value", detail)])),
            (None, None) => return Err(format!("{op}: `{name}` has no `make`; write its default as `{{ Rust }}`")),
        };
        let default = default
            .map_or("None".to_owned(), |body| format!("Some({})", self.code.function("() -> Attr", &made_once(&body))));
        let value = format!(
            "rt::AttrConstraint {{ summary: \"{}\", accepts: {}, spelling: rt::Spelling::{} }}",
            constraint.summary,
            constraint.test,
            constraint.spelling.as_deref().unwrap_or("Full"),
        );
        let (constraint, optional) = (self.code.value("rt::AttrConstraint", &value), *arity == Arity::Optional);
        Ok(format!(
            "rt::AttrDef {{ name: {name:?}, constraint: {constraint}, optional: {optional}, default: {default} }}"
        ))
    }

    fn syntax(&mut self, model: &OpModel, line: &Line) -> Result<String> {
        let syntax = if line.keyword == "syntax" {
            format::compile(model, line, &self.directives, &mut self.code)?
        } else {
            let (parse, print) = hook_pair(&line.rest, line)?;
            format!(
                "rt::Syntax::Custom {{ parse: {parse}, print: |printer, op| {print}(printer, rt::View::wrap(op)) }}"
            )
        };
        Ok(self.code.value("rt::Syntax", &syntax))
    }

    fn expand(&mut self, snippet: &str, model: &OpModel, line: &Line) -> Result<String> {
        let slot_of = |name: &str| model.find(name).map(|(slot, _)| slot.to_string());
        self.constraints.expand_names(snippet, line, &mut self.code, &slot_of)
    }

    /// The Rust for a hook: a `{ snippet }`, or a function that gets the op's view, `passed`, and any more arguments.
    fn call(&mut self, hook: &str, passed: &str, model: &OpModel, line: &Line) -> Result<String> {
        let hook = self.expand(hook, model, line)?;
        if hook.starts_with('{') {
            return Ok(hook);
        }
        let (function, more) = hook.split_once('(').unwrap_or((&hook, ")"));
        Ok(format!("{function}(rt::View::wrap(op), {passed}, {more}"))
    }

    /// The Rust for a hook that can fail. A function may do so with just a message.
    fn fallible_call(&mut self, hook: &str, model: &OpModel, line: &Line) -> Result<String> {
        let call = self.call(hook, "ir", model, line)?;
        Ok(if hook.starts_with('{') { call } else { format!("rt::located({call}, op, ir)") })
    }

    /// A generated function of this signature around a hook.
    fn hook(&mut self, signature: &str, hook: &str, passed: &str, model: &OpModel, line: &Line) -> Result<String> {
        let body = self.call(hook, passed, model, line)?;
        Ok(self.code.function(signature, &body))
    }

    /// A canonicalization pattern that evaluates `call`. `path` starts at the dialect's module.
    fn pattern(&mut self, path: &str, benefit: i32, call: &str) -> String {
        let signature = "(op: Op, ir: &mut Ir, _: &mut dyn std::any::Any, _: Option<&rt::Converter>) -> rt::Attempt";
        let apply = self.code.function(signature, &format!("{call}.map(Ok)"));
        format!("rt::Pattern {{ path: \"{}::{path}\", root: None, benefit: {benefit}, apply: {apply} }}", self.dialect)
    }

    /// A `relit_eval::Kernel` of this form, whose function has one `more` parameter.
    fn kernel(&mut self, form: &str, more: &str, passed: &str, model: &OpModel, line: &Line) -> Result<String> {
        let signature = format!(
            "(op: Op, ir: &Ir, args: &mut relit_eval::Operands, {more}) -> relit_eval::Result<relit_eval::Results>"
        );
        let body = if line.keyword == "compute" || line.rest.contains('$') {
            compute::body(model, line)?
        } else {
            let call = self.call(&line.rest, passed, model, line)?;
            format!("relit_eval::Result::map({call}, relit_eval::IntoResults::into_results)")
        };
        Ok(format!("relit_eval::Kernel::{form}({})", self.code.function(&signature, &body)))
    }

    fn add_line(&mut self, extras: &mut Extras, model: &OpModel, line: &Line) -> Result<()> {
        if let Some((stage, body)) = self.check(model, line)? {
            extras.checks.push((stage, self.code.function(CHECK, &body)));
        }
        let rest = line.rest.as_str();
        let interface = match line.keyword.as_str() {
            "impl" => self.expand(rest, model, line)?,
            "terminator" => format!("rt::ImplicitTerminator({rest:?})"),
            "default_dialect" => format!("rt::DefaultDialect({rest:?})"),
            "verify_symbols" => format!("rt::VerifySymbolUses({})", self.hook(CHECK, rest, "ir", model, line)?),
            "infer" | "infer_unchecked" => {
                let signature = "(op: Op, ir: &Ir) -> Result<Vec<Type>, rt::Diagnostic>";
                let body = self.fallible_call(rest, model, line)?;
                format!("rt::InferTypes({})", self.code.function(signature, &body))
            }
            "shape" | "shapes" => {
                let (function, more) = rest.split_once('(').unwrap_or((rest, ")"));
                let call = if rest.starts_with('{') { rest.to_owned() } else { format!("{function}(node, {more}") };
                let (case, ty) = if line.keyword == "shape" { ("One", "Dims") } else { ("Several", "Shapes") };
                let rule = self.code.function(&format!("(node: shapes::Node) -> Option<shapes::{ty}>"), &call);
                format!("shapes::ShapeRule::{case}({rule})")
            }
            "fold" => {
                let signature = "(op: Op, constants: &[Option<Attr>], ir: &mut Ir) -> Option<rt::Folded>";
                format!("rt::Folder({})", self.hook(signature, rest, "constants, ir", model, line)?)
            }
            "kernel" | "compute" => self.kernel("Plain", "", "ir, args", model, line)?,
            "control" => {
                self.kernel("Control", "machine: &mut relit_eval::Machine", "ir, args, machine", model, line)?
            }
            "patterns" => {
                for hook in split(rest, ',') {
                    let call = self.call(hook, "ir", model, line)?;
                    extras.patterns.push((0, self.pattern(hook.split('(').next().unwrap_or(hook), 0, &call)));
                }
                return Ok(());
            }
            "effect" => return effect(model, line).map(|effect| extras.effects.push(effect)),
            "flag" | "initial" | "syntax" | "custom" | "check_early" | "check" | "check_regions" | "verify"
            | "verify_regions" | "parent" | "require" | "same_type" | "derive" => return Ok(()),
            other => return Err(line.error(format_args!("unknown keyword `{other}`"))),
        };
        extras.interfaces.push(format!("&{interface}"));
        Ok(())
    }

    /// The check that a line adds, if it adds one.
    fn check(&mut self, model: &OpModel, line: &Line) -> Result<Option<(Stage, String)>> {
        let rest = line.rest.as_str();
        let mut hook_at = |stage| self.fallible_call(rest, model, line).map(|body| (stage, body));
        Ok(Some(match line.keyword.as_str() {
            "check_early" => hook_at(Stage::Structure)?,
            "check" => hook_at(Stage::Traits)?,
            "verify" => hook_at(Stage::Own)?,
            "check_regions" => hook_at(Stage::RegionTraits)?,
            "verify_regions" => hook_at(Stage::OwnRegions)?,
            "parent" => (Stage::Structure, format!("rt::traits::parent(op, ir, &{:?})", split(rest, ','))),
            "terminator" => (Stage::RegionTraits, "rt::traits::implicit_terminator(op, ir)".to_owned()),
            "infer" => (Stage::RegionTraits, "rt::traits::inferred_results(op, ir)".to_owned()),
            "require" => {
                let (summary, test) = split_first(rest, ' ');
                (
                    Stage::Predicates,
                    format!("rt::traits::require(op, ir, {}, {summary})", self.call(test, "ir", model, line)?),
                )
            }
            "same_type" => {
                let slots = split(rest, ',').into_iter().map(|name| Ok(model.slot(name, line)?.to_string()));
                let slots = slots.collect::<Result<Vec<_>>>()?.join(", ");
                (Stage::Predicates, format!("rt::traits::same_type(op, ir, &[{slots}], {rest:?})"))
            }
            "derive" => {
                let Derivation { target, source, summary, function } = Derivation::parse(model, line)?;
                (
                    Stage::Predicates,
                    format!("rt::traits::derived_type(op, ir, {target}, {source}, {function}, {summary})"),
                )
            }
            _ => return Ok(None),
        }))
    }
}

/// `effect KIND RESOURCE`, or `effect KIND RESOURCE on PART`.
fn effect(model: &OpModel, line: &Line) -> Result<String> {
    let (kind, resource, on) = match line.rest.split_whitespace().collect::<Vec<_>>()[..] {
        [kind, resource] => (kind, resource, "None".to_owned()),
        [kind, resource, "on", part] => (kind, resource, format!("Some({})", model.slot(part, line)?)),
        _ => return Err(line.error("expected `effect KIND RESOURCE`, and optionally `on PART`")),
    };
    Ok(format!("rt::EffectDef {{ kind: rt::EffectKind::{kind}, resource: {resource:?}, on: {on} }}"))
}

fn region_def(Part { name, arity, detail, .. }: &Part) -> String {
    let blocks = if detail.is_empty() { "Any" } else { detail };
    format!("rt::RegionDef {{ name: {name:?}, arity: rt::Arity::{arity:?}, blocks: rt::Blocks::{blocks} }}")
}

fn made_once(attr: &str) -> String {
    format!(
        "static VALUE: std::sync::OnceLock<Attr> = std::sync::OnceLock::new(); *VALUE.get_or_init(|| Attr::kept({{ {attr} }}))"
    )
}
