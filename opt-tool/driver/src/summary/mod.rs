//! `--summary`: what a model or module holds and costs, or how two differ in that.

mod arithmetic;
mod constants;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use relit_ir::text::comma_list;
use relit_ir::{Attr, DYNAMIC, Flags, Function, Ir, Op, Set, Type, Value};
use relit_support::Invocation;
use relit_validate::Module;

use crate::cli::Settings;
use crate::convert::describe;
use crate::input::Input;
use crate::model_files::Loaded;
use crate::{chunk, files};

const LARGEST_TENSORS: usize = 5;

/// Numbers by what they count.
type Counts = BTreeMap<String, i64>;

struct Summary {
    signatures: Vec<String>,
    ops: Counts,
    /// Of constants, by their elements. Equal constants count once.
    bytes: Counts,
    arithmetic: Counts,
    /// The ops whose arithmetic depends on ranks that are not known.
    uncounted: usize,
    has_open_sizes: bool,
    largest: Vec<(i64, Type, String)>,
}

fn signature(function: Function, ir: &Ir) -> String {
    let entry = function.attr(ir, "tf.entry_function");
    let side = |key: &str, types: &[Type], path: &dyn Fn(usize) -> Option<Attr>| {
        let nodes: Vec<&str> =
            entry.and_then(|entry| entry.get(key)?.as_str()).unwrap_or_default().split_terminator(',').collect();
        let name = |index| path(index).and_then(|path| path.as_array()?.last()?.as_str()).or(nodes.get(index).copied());
        comma_list(
            types
                .iter()
                .enumerate()
                .map(|(index, ty)| name(index).map_or(ty.to_string(), |name| format!("{name}: {ty}"))),
        )
    };
    const PATH: &str = relit_tensorflow_dialects::tf_saved_model::INDEX_PATH;
    let inputs = side("inputs", function.inputs(ir), &|index| function.arg_attr(ir, index, PATH));
    let outputs = side("outputs", function.outputs(ir), &|index| function.result_attr(ir, index, PATH));
    let exported = relit_tensorflow_dialects::tf_saved_model::exported_names(*function, ir);
    format!("{}({inputs}) -> ({outputs})", exported.first().copied().unwrap_or(function.sym_name(ir)))
}

/// Whether `op` does something as the model runs, rather than hold data or other ops together.
fn is_operator(op: Op, ir: &Ir) -> bool {
    // In a model file, a loop names its subgraphs without calling them.
    let names_subgraph =
        op.is::<relit_core_dialects::func::Call>(ir) && op.parent(ir).is_some_and(|it| it.dialect_name(ir) == "tfl");
    let is_frame = op.has(ir, Flags::TERMINATOR)
        || ["tf_executor.graph", "tf_executor.island", "tfl.custom_tf"].contains(&op.name(ir));
    op.enclosing::<Function>(ir).is_some()
        && !is_frame
        && !names_subgraph
        && !op.has(ir, Flags::CONSTANT_LIKE)
        && constants::data(op, ir).is_none()
}

/// Makes 1 of each size that is not known, such as that of the batch. Returns whether there was any.
fn close_sizes(root: Op, ir: &mut Ir) -> bool {
    let mut values: Vec<Value> =
        root.walk::<Op>(ir).iter().flat_map(|op| [op.operands(ir), op.results(ir)]).flatten().copied().collect();
    values.retain(|value| value.ty(ir).shape().is_some_and(|sizes| sizes.contains(&DYNAMIC)));
    for &value in &values {
        let sizes = value.ty(ir).shape().unwrap_or_default().iter().map(|&size| if size == DYNAMIC { 1 } else { size });
        ir.set_type(value, value.ty(ir).with_shape(&Vec::from_iter(sizes)));
    }
    !values.is_empty()
}

impl Summary {
    fn of(Module { ir, root }: Module) -> Summary {
        let public = root.walk::<Function>(ir).into_iter().filter(|it| it.is_public(ir) && !it.is_declaration(ir));
        let signatures = public.map(|function| signature(function, ir)).collect();
        let (ops, bytes, arithmetic, largest) = Default::default();
        let (mut copy, roots) = ir.extract_bare(&[root]);
        let has_open_sizes = close_sizes(roots[0], &mut copy);
        let (ir, root, mut seen) = (&copy, roots[0], Set::new());
        let mut summary = Summary { signatures, ops, bytes, arithmetic, uncounted: 0, has_open_sizes, largest };
        for op in root.walk_preorder::<Op>(ir) {
            let mut types = Vec::new();
            if let Some((data, ty)) = constants::data(op, ir).filter(|(data, _)| seen.insert(*data)) {
                *summary.bytes.entry(constants::kind(ty)).or_default() += constants::bytes(data, ty);
                types.push(ty);
            } else if is_operator(op, ir) {
                *summary.ops.entry(op.name(ir).to_owned()).or_default() += 1;
                match arithmetic::count(op, ir) {
                    Some(0) => {}
                    Some(count) => *summary.arithmetic.entry(op.name(ir).to_owned()).or_default() += count,
                    None => summary.uncounted += 1,
                }
                types = op.result_types(ir);
            }
            let sized = types.into_iter().filter(|ty| ty.is_shaped()).filter_map(|ty| Some((constants::size(ty)?, ty)));
            summary.largest.extend(sized.map(|(size, ty)| (size, ty, describe(op, ir))));
        }
        summary.largest.sort_by_key(|(size, ..)| std::cmp::Reverse(*size));
        summary.largest.truncate(LARGEST_TENSORS);
        summary
    }
}

/// With a comma between thousands.
fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", if number < 0 { "-" } else { "" }, groups.join(","))
}

/// A column for each module, and for two their difference. The largest come first, under their total.
fn table(title: &str, columns: &[&Counts]) -> String {
    let row = |name: &str, number: &dyn Fn(&Counts) -> i64| {
        let mut cells: Vec<i64> = columns.iter().map(|counts| number(counts)).collect();
        let change = if let [old, new] = cells[..] { new - old } else { 0 };
        cells.extend((change != 0).then_some(change));
        let shown = |(index, &cell): (usize, &i64)| {
            format!(" {:>15}", format!("{}{}", if index == 2 && cell > 0 { "+" } else { "" }, grouped(cell)))
        };
        (cells[0], format!("{name:32}{}\n", cells.iter().enumerate().map(shown).collect::<String>()))
    };
    let names: BTreeSet<&String> = columns.iter().flat_map(|counts| counts.keys()).collect();
    let mut rows: Vec<_> =
        names.into_iter().map(|name| row(&format!("  {name}"), &|it| it.get(name).copied().unwrap_or(0))).collect();
    rows.sort_by_key(|(first, _)| std::cmp::Reverse(*first));
    let total = row(title, &|counts| counts.values().fold(0, |sum, &count| count.saturating_add(sum)));
    [total].into_iter().chain(rows).map(|(_, line)| line).collect()
}

fn tables(summaries: &[&Summary]) -> String {
    let columns = |part: fn(&Summary) -> &Counts| Vec::from_iter(summaries.iter().map(|summary| part(summary)));
    let mut text = table("Ops", &columns(|it| &it.ops)) + &table("Bytes of constants", &columns(|it| &it.bytes));
    text += &table("Arithmetic", &columns(|it| &it.arithmetic));
    if summaries.iter().any(|summary| summary.has_open_sizes) {
        text += "  Sizes that are not known count as 1\n";
    }
    if summaries.iter().any(|summary| summary.uncounted > 0) {
        let counts = summaries.iter().map(|summary| summary.uncounted.to_string()).collect::<Vec<_>>().join(" and ");
        text += &format!("  {counts} op(s) are not counted, for want of shapes\n");
    }
    text
}

pub fn write(module: Module) -> String {
    let summary = Summary::of(module);
    let signatures: String = summary.signatures.iter().map(|line| format!("  {line}\n")).collect();
    let tensor = |(size, ty, op): &(i64, Type, String)| {
        format!("  {:>15} bytes  {} of {op}\n", grouped(*size), constants::brief(*ty))
    };
    let largest: String = summary.largest.iter().map(tensor).collect();
    format!("Signatures\n{signatures}{}Largest tensors\n{largest}", tables(&[&summary]))
}

/// The text, and whether it shows a difference.
fn compare(before: Module, after: Module) -> (String, bool) {
    let (old, new) = (Summary::of(before), Summary::of(after));
    let mark =
        |line: &String, others: &[String], sign| format!("{} {line}\n", if others.contains(line) { ' ' } else { sign });
    let added = new.signatures.iter().filter(|line| !old.signatures.contains(line)).map(|line| mark(line, &[], '+'));
    let signatures: String = old.signatures.iter().map(|line| mark(line, &new.signatures, '-')).chain(added).collect();
    let changes = constants::changes(before, after);
    let differs = !changes.is_empty()
        || (&old.signatures, &old.ops, &old.bytes, &old.arithmetic)
            != (&new.signatures, &new.ops, &new.bytes, &new.arithmetic);
    let weights = if changes.is_empty() {
        "No weights differ\n".to_owned()
    } else {
        format!("Changes in weights\n{}", changes.concat())
    };
    (format!("Signatures\n{signatures}{}{weights}", tables(&[&old, &new])), differs)
}

/// `None` if a file has errors, which are then reported. Otherwise, whether the summaries differ.
pub fn compare_files(call: &mut Invocation, settings: &Settings, other: &Path) -> io::Result<Option<bool>> {
    let (old, new) = (Loaded::read(call, settings, settings.input())?, Loaded::read(call, settings, other)?);
    let inputs = [Input::of(&old), Input::of(&new)];
    let processed = inputs.each_ref().map(|input| chunk::process(settings, input, input.chunks(None).remove(0)));
    for (input, (report, _)) in inputs.iter().zip(&processed) {
        call.stderr.write_all(report.render(input).as_bytes())?;
    }
    let Some((before, after)) = processed[0].1.module().zip(processed[1].1.module()) else { return Ok(None) };
    let (text, differs) = compare(before, after);
    files::write_text(call, settings.output(), &format!("--- {}\n+++ {}\n{text}", old.name, new.name))?;
    Ok(Some(differs))
}
