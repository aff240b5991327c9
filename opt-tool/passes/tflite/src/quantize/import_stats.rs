//! Notes given ranges on the results of the ops that they name.

use regex::Regex;
use relit_core_dialects::func::Func;
use relit_graphdef::location_name;
use relit_protobuf::MessageRef;
use relit_quantization::{Casts, Range};
use relit_rewrite::prelude::*;
use relit_tflite_dialects::quantfork::Stats;

pub static PASS: Pass<Options> = pass!("quant-import-stats", "Note given ranges on the ops that they name", run);

options! {
    pub struct Options {
        /// A QuantizationInfo in protobuf's text form
        stats as "quant-test-stats": String,
    }
}

relit_protobuf::messages! {
    INFO {
        1 entries: Repeated Nested(&ENTRY);
    }
    ENTRY {
        1 name: Explicit Bytes;
        2 name_regex: Explicit Bytes;
        3 params: Repeated Nested(&PARAMS);
        4 meta: Explicit Ignored;
    }
    PARAMS {
        1 min_max: Explicit Nested(&RANGE);
        2 affine_params: Explicit Ignored;
    }
    RANGE {
        1 min: Implicit Float;
        2 max: Implicit Float;
    }
}

enum Subject {
    /// A node, and one of its results or all.
    Named(String, Option<usize>),
    Matching(Regex),
}

fn read_entry(entry: MessageRef) -> Result<(Subject, Range), String> {
    let name = entry.name(if entry.has("name") { "name" } else { "name_regex" });
    let [params] = Vec::from_iter(entry.messages("params"))[..] else {
        return Err(format!("'{name}' must have one range"));
    };
    let [min, max] = ["min", "max"].map(|end| params.message("min_max").floats(end).last().unwrap_or(0.0));
    let subject = match name.rsplit_once(':').and_then(|(node, index)| Some((node, index.parse().ok()?))) {
        _ if !entry.has("name") => Subject::Matching(Regex::new(&name).map_err(|error| error.to_string())?),
        Some((node, index)) => Subject::Named(node.to_owned(), Some(index)),
        None => Subject::Named(name.to_string(), None),
    };
    if min <= max { Ok((subject, Range { min, max })) } else { Err(format!("the range of '{name}' is reversed")) }
}

fn run(function: Func, ir: &mut Ir, cx: &PassContext<Options>) -> Verdict {
    let bytes = INFO.parse(cx.stats.as_bytes()).map(|info| info.to_bytes()).map_err(|error| error.to_string());
    let entries = bytes.and_then(|bytes| INFO.read(&bytes)?.messages("entries").map(read_entry).collect());
    let entries: Vec<_> =
        entries.map_err(|why| Diagnostic::error(function.location(ir), format!("invalid statistics: {why}")))?;
    for op in function.walk::<Op>(ir) {
        let Some(names) = location_name(op.location(ir)) else { continue };
        let node = names.split(';').next().unwrap_or_default();
        let named = entries.iter().filter(|(it, _)| matches!(it, Subject::Named(name, _) if name == node));
        let mut own: Vec<_> = named.collect();
        if own.is_empty() {
            own.extend(entries.iter().find(|(it, _)| matches!(it, Subject::Matching(regex) if regex.is_match(node))));
        }
        for (index, value) in op.results(ir).to_vec().into_iter().enumerate().rev() {
            let entry = own.iter().find(|(it, _)| !matches!(it, Subject::Named(_, Some(other)) if *other != index));
            if let Some((_, range)) = entry.filter(|_| value.ty(ir).element().is_float()) {
                note_range(value, *range, ir, |_, _| true);
            }
        }
    }
    Ok(())
}

/// Puts a `quantfork.stats` between `value` and those of its users that `needs_range`.
pub fn note_range(value: Value, range: Range, ir: &mut Ir, needs_range: impl Fn(Op, &Ir) -> bool) {
    Casts::cursor_after(ir, value);
    ir.set_cursor_location(value.location(ir));
    let ends = Dense::from_f64s(Type::tensor(&[2], Type::f32()), [range.min, range.max]);
    let stats = Stats::new(value).layer_stats(ends).result(value.ty(ir)).insert(ir);
    ir.replace_uses_if(value, stats.result(ir), |it, ir| it.user(ir) != *stats && needs_range(it.user(ir), ir));
}
