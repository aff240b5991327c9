//! The version of each operator that a model needs, and the first runtime that has them all.

use std::sync::LazyLock;

use relit_ir::Map;

use crate::flat::Table;
use crate::{entries, member, operators};

/// The metadata that holds the first runtime, padded with zeros to [`RUNTIME_SIZE`].
pub const RUNTIME_KEY: &str = "min_runtime_version";
pub const RUNTIME_SIZE: usize = 16;

type Words = Vec<&'static str>;

static RULES: LazyLock<Map<&str, Vec<(i64, Words)>>> = LazyLock::new(|| {
    let mut rules = Map::<_, Vec<_>>::new();
    for entry in entries(include_str!("versions.txt")) {
        let rule = (entry[1].parse().expect("a version is a number"), entry[2..].to_vec());
        entry[0].split('|').for_each(|operator| rules.entry(operator).or_default().push(rule.clone()));
    }
    rules
});

/// The version that `operator`, which is the builtin `name` on some of `tensors`, needs.
pub fn needed(name: &str, operator: &Table, tensors: &[Table]) -> i64 {
    let (subject, mut rules) = (Subject { operator, tensors }, RULES.get(name).into_iter().flatten());
    let met = rules.rfind(|(_, conditions)| conditions.iter().all(|condition| subject.meets(condition)));
    met.map_or(1, |(version, _)| *version)
}

/// The first runtime with all of these operator codes. Empty if none is a builtin.
pub fn first_runtime<'a>(codes: impl IntoIterator<Item = &'a Table<'a>>) -> &'static str {
    let runtimes: Map<_, _> = entries(include_str!("runtimes.txt")).into_iter().map(|it| (it[0], it)).collect();
    let runtime = |code: &Table| {
        let index = usize::try_from(code.int("version") - 1).ok()?;
        runtimes.get(operators::name_of(code))?[1..].get(index).copied()
    };
    let numbers = |runtime: &&str| runtime.split('.').map(|part| part.parse().unwrap_or(0)).collect::<Vec<u32>>();
    codes.into_iter().filter_map(runtime).filter(|&runtime| runtime != "-").max_by_key(numbers).unwrap_or_default()
}

/// A runtime as the metadata holds it.
pub fn padded(runtime: &str) -> Vec<u8> {
    format!("{runtime:\0<RUNTIME_SIZE$}").into_bytes()
}

struct Subject<'a> {
    operator: &'a Table<'a>,
    tensors: &'a [Table<'a>],
}

impl Subject<'_> {
    /// A tensor by a name such as `in0`.
    fn tensor(&self, name: &str) -> Option<&Table<'_>> {
        let (side, index) = name.split_at(name.len() - 1);
        let listed = self.operator.ints(if side == "in" { "inputs" } else { "outputs" });
        member(self.tensors, *listed.get(index.parse::<usize>().ok()?)?, "tensor").ok()
    }

    fn shape(&self, name: &str) -> &[i64] {
        self.tensor(name).map_or(&[], |tensor| tensor.ints("shape"))
    }

    fn scales(&self, name: &str) -> &[f32] {
        self.tensor(name).and_then(|tensor| tensor.table("quantization")).map_or(&[], |it| it.floats("scale"))
    }

    fn meets(&self, condition: &str) -> bool {
        let Some(at) = condition.find(['!', '=', '>', '.']) else { return self.has_property(condition) };
        match (&condition[..at], &condition[at..=at], &condition[at + 1..]) {
            (_, "!", negated) => !self.meets(negated),
            ("inputs", _, count) => count.parse() == Ok(self.operator.ints("inputs").len()),
            ("", _, option) => self.operator.table("builtin_options").is_some_and(|it| it.says(option)),
            (name, "=", types) => self.tensor(name).is_some_and(|it| types.split('|').any(|ty| ty == it.case("type"))),
            (name, ">", rank) => rank.parse().is_ok_and(|rank: usize| self.shape(name).len() > rank),
            (name, _, "given") => self.tensor(name).is_some(),
            (name, _, "per_axis") => self.scales(name).len() > 1,
            (name, _, "sparse") => self.tensor(name).is_some_and(|tensor| tensor.get("sparsity").is_some()),
            _ => unreachable!("'{condition}' is no condition"),
        }
    }

    fn has_property(&self, property: &str) -> bool {
        let (a, b) = (self.shape("in0"), self.shape("in1"));
        match property {
            // The inputs differ in shape, and one has more than four dimensions.
            "broadcasts" => a != b && a.len().max(b.len()) > 4,
            // A filter of the convolution sees only some channels. A size of 1 may stand for an unknown one.
            "grouped" => matches!((a, b), ([_, _, _, channels @ (2..)], [_, _, _, seen]) if channels != seen),
            // The product of the inputs' scales is at least that of the output.
            "amplifies" => {
                matches!(["in0", "in1", "out0"].map(|it| self.scales(it)), [[a], [b], [c]] if a * b / c >= 1.0)
            }
            _ => unreachable!("'{property}' is no condition"),
        }
    }
}
