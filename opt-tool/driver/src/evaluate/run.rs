//! `--run`: one function, its inputs and its results.

use std::fmt::Write;
use std::path::PathBuf;

use relit_eval::types::{self, Sample, Scaled};
use relit_eval::{Datum, Fault, Machine, OrFault, datum_of, open_inputs, text};
use relit_ir::tensor::{Element, Tensor};
use relit_ir::text::comma_list;
use relit_ir::{Diagnostic, Function, Ir, Op, Type, compatible_shapes};
use relit_syntax::{ParseOptions, Parser, Source};

use super::{Evaluation, Mode, interpret, npy};

/// How many elements of an input that was made up are shown.
const SHOWN_ELEMENTS: usize = 8;
const ARGS_EXAMPLE: &str = "i.e. --args=[dense<1> : tensor<2xi32>, ...]";

#[derive(Default)]
pub struct Ran {
    /// For standard output.
    pub text: String,
    /// For standard error.
    pub log: String,
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

pub fn run(evaluation: &Evaluation, mode: Mode, ir: &Ir, root: Op) -> Result<Ran, Diagnostic> {
    let mut ran = Ran::default();
    let functions: Vec<Function> = root.walk_preorder(ir);
    if functions.is_empty() && mode != Mode::Run {
        return Ok(ran);
    }
    let function =
        entry(evaluation, &functions, ir).map_err(|problem| Diagnostic::error(root.location(ir), problem))?;
    let refuse = |problem: String| Diagnostic::error(function.location(ir), problem);
    let (name, outputs) = (function.sym_name(ir), function.outputs(ir));
    if !evaluation.outputs.is_empty() && evaluation.outputs.len() != outputs.len() {
        return Err(refuse(format!(
            "@{name} has {} result(s), but --outputs names {}",
            outputs.len(),
            evaluation.outputs.len()
        )));
    }
    let args = match given_inputs(evaluation, ir).map_err(refuse)? {
        Some(given) => arguments(given, function, ir).map_err(refuse)?,
        None => {
            let args = relit_validate::ordinary_inputs(function, ir, evaluation.options.seed);
            let args = args.map_err(|fault| fault.diagnostic(ir, *function))?;
            for (at, (arg, &ty)) in args.iter().zip(&open_inputs(function, ir)).enumerate() {
                let _ = writeln!(ran.log, "made-up input {at}: {}", text::describe(arg, Some(ty), SHOWN_ELEMENTS));
            }
            args
        }
    };

    let mut machine = Machine::new(ir, evaluation.limits()).following_runtime();
    let results = machine.start(function, args).map_err(|fault| fault.diagnostic(ir, *function))?;
    for leaks in machine.leaks(&results).chunk_by(|a, b| a == b) {
        let (op, count) = (leaks[0], leaks.len());
        let message = format!("'{}' op leaks {count} buffer(s): they are neither freed nor returned", op.name(ir));
        ir.report(Diagnostic::advice(op.location(ir), message));
    }
    let show = |datum: &Datum, ty: Type| match mode {
        Mode::Run => text::describe(datum, Some(ty), usize::MAX),
        Mode::Interpret { prints_dense } => interpret::show(datum, ty, prints_dense),
    };
    let effects = machine.take_effects();
    for effect in effects.iter().filter(|effect| mode == Mode::Run || effect.name == relit_hlo::interpreter::PRINT) {
        let _ = writeln!(
            ran.text,
            "{}: {}",
            effect.name,
            comma_list(effect.data.iter().map(|(ty, datum)| show(datum, *ty)))
        );
    }
    ran.files = evaluation.probe_folder.as_ref().map_or(Vec::new(), |folder| interpret::probe_files(&effects, folder));
    for (at, (result, &ty)) in results.iter().zip(outputs).enumerate() {
        let Some(path) = evaluation.outputs.get(at) else {
            let is_printable = result.tensor().ok().is_none_or(|tensor| tensor.expanded_data().is_some());
            is_printable
                .then_some(())
                .ok_or_else(|| refuse(format!("result {at} of @{name} is too large to print")))?;
            let _ = writeln!(ran.text, "{}", show(result, ty));
            continue;
        };
        let bytes = result.tensor().ok().filter(|_| !types::is_string(ty)).and_then(|tensor| npy::encode(tensor));
        let problem = || {
            format!(
                "no .npy file can hold result {at} of @{name}: {}",
                text::describe(result, Some(ty), SHOWN_ELEMENTS)
            )
        };
        ran.files.push((path.clone(), bytes.ok_or_else(|| refuse(problem()))?));
    }
    Ok(ran)
}

fn entry(evaluation: &Evaluation, functions: &[Function], ir: &Ir) -> Result<Function, String> {
    let defined: Vec<_> = functions.iter().copied().filter(|function| !function.is_declaration(ir)).collect();
    let public: Vec<_> = defined.iter().copied().filter(|function| function.is_public(ir)).collect();
    let named = |name: &str| defined.iter().copied().find(|function| function.sym_name(ir).as_str() == name);
    let choices = comma_list(defined.iter().take(20).map(|function| format!("@{}", function.sym_name(ir))));
    match (&evaluation.entry, &public[..], &defined[..]) {
        (_, _, []) => Err("there is no function to run".to_owned()),
        (Some(name), ..) => named(name).ok_or(format!("there is no function @{name} to run; there is {choices}")),
        (None, &[only], _) | (None, _, &[only]) => Ok(named("main").unwrap_or(only)),
        (None, ..) => {
            let usual = named("main").or(named("serving_default")).or(only_signature(&public, ir));
            usual.ok_or(format!("there is no @main; choose one of {choices} with --entry"))
        }
    }
}

/// The one public function of a SavedModel that is no initializer.
fn only_signature(public: &[Function], ir: &Ir) -> Option<Function> {
    let is_initializer = |it: &Function| it.has_attr(ir, relit_tensorflow_dialects::tf_saved_model::INITIALIZER_TYPE);
    let mut signatures = public.iter().copied().filter(|function| !is_initializer(function));
    signatures.next().filter(|_| signatures.next().is_none())
}

/// Each input that the command line gives, and what to call it.
fn given_inputs(evaluation: &Evaluation, ir: &Ir) -> Result<Option<Vec<(String, Tensor<'static>)>>, String> {
    let Some(literal) = &evaluation.literal_inputs else {
        let files =
            evaluation.input_files.iter().map(|path| format!("'{}'", path.display())).zip(evaluation.inputs.clone());
        let makes_them_up = evaluation.mode == Some(Mode::Run) && evaluation.inputs.is_empty();
        return Ok((!makes_them_up).then(|| files.collect()));
    };
    let mut scratch = Ir::new(ir.registry());
    let mut parser = Parser::new(&mut scratch, Source::new("--args", literal.as_bytes()), ParseOptions::default());
    let members = parser.attr().ok().filter(|_| parser.spelling().is_empty()).and_then(|array| array.as_array());
    // StableHLO's tests match its spelling.
    let expected = if evaluation.mode == Some(Mode::Run) { "expected" } else { "expectected" };
    let members = members.ok_or(format!("{expected} array attribute string for args, {ARGS_EXAMPLE}"))?;
    let input = |(at, &member): (usize, &relit_ir::Attr)| {
        let is_allowed = member.is_elements() || evaluation.mode == Some(Mode::Run);
        Some((format!("member {at} of --args"), datum_of(member).filter(|_| is_allowed)?.into_tensor().ok()?))
    };
    let inputs = members.iter().enumerate().map(input).collect::<Option<_>>();
    inputs.map(Some).ok_or(format!("expected dense elements attribute for args elements, {ARGS_EXAMPLE}"))
}

fn arguments(given: Vec<(String, Tensor<'static>)>, function: Function, ir: &Ir) -> Result<Vec<Datum>, String> {
    let (name, wanted) = (function.sym_name(ir), &open_inputs(function, ir));
    if given.len() != wanted.len() {
        return Err(format!("@{name} takes {} input(s), but got {}", wanted.len(), given.len()));
    }
    let fit = |(at, ((source, tensor), &ty)): (usize, ((String, Tensor<'static>), &Type))| {
        let held = format!("{source} holds {} of shape {:?}", npy::name(tensor.element()), tensor.shape());
        argument(tensor, ty).map_err(|_| format!("input {at} of @{name} is {ty}, but {held}"))
    };
    given.into_iter().zip(wanted).enumerate().map(fit).collect()
}

/// A quantized argument takes its stored integers or real numbers, and a variable takes its content.
fn argument(tensor: Tensor<'static>, ty: Type) -> Result<Datum, Fault> {
    let Some(wanted) = types::element(ty) else {
        return types::interface::<Sample>(ty).valid()?.0(ty, &mut |inner| argument(tensor.clone(), inner));
    };
    ty.shape()
        .map_or(ty.is_shaped() || tensor.rank() == 0, |shape| compatible_shapes(shape, tensor.shape()))
        .valid()?;
    match tensor.element() {
        Element::Float(_) if types::interface::<Scaled>(ty).is_some() => types::from_real(ty, tensor).map(Datum::from),
        given if given != wanted && npy::stored_as(wanted) == Some(given) => {
            let narrow = tensor.cast(wanted).valid()?;
            (matches!(given.part(), Element::Float(_)) || narrow.cast(given) == Some(tensor)).valid()?;
            Ok(narrow.into())
        }
        _ => types::conform(tensor.into(), ty),
    }
}
