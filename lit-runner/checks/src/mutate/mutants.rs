//! The ways in which a compiler bug could damage one line.

use std::ops::Range;

use fastrand::Rng;

use crate::language::{Language, Role, Token};

/// A line with more tokens than this, such as a large constant, has only so many of them changed.
const MAX_TOKENS: usize = 8;
/// How far above a line another operand or target is looked for.
const NEARBY_LINES: usize = 12;

/// Parts of opcodes that a slip would exchange, in either direction. The first that fits is taken.
const OPPOSITES: [(&str, &str); 20] = [
    ("add", "sub"),
    ("Add", "Sub"),
    ("ADD", "SUB"),
    ("mul", "div"),
    ("Mul", "Div"),
    ("max", "min"),
    ("Max", "Min"),
    ("xor", "and"),
    ("shl", "shr"),
    ("sext", "zext"),
    ("extsi", "extui"),
    ("load", "store"),
    ("ldr", "str"),
    ("push", "pop"),
    ("insert", "extract"),
    ("sin", "cos"),
    ("exp", "log"),
    ("inc", "dec"),
    ("mov", "lea"),
    ("call", "jmp"),
];
const CONDITIONS: [(&str, &str); 16] = [
    ("eq", "ne"),
    ("slt", "sle"),
    ("sgt", "sge"),
    ("ult", "ule"),
    ("ugt", "uge"),
    ("oeq", "one"),
    ("olt", "ole"),
    ("ogt", "oge"),
    ("ueq", "une"),
    ("ord", "uno"),
    ("lt", "gt"),
    ("e", "ne"),
    ("l", "g"),
    ("le", "ge"),
    ("a", "b"),
    ("ae", "be"),
];
/// The opcodes that a condition is glued to.
const CONDITIONAL: [&str; 4] = ["j", "set", "b.", "b"];

/// A kind of damage. Where several kinds survive, the earlier tells more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// The tool's input as its output.
    NothingDone,
    Opcode,
    Predicate,
    Target,
    Operand,
    Swap,
    Constant,
    Type,
    Word,
    Lost,
    Doubled,
}

impl Change {
    pub fn description(self) -> &'static str {
        match self {
            Change::NothingDone => "the tool does nothing",
            Change::Opcode => "another opcode",
            Change::Predicate => "another predicate",
            Change::Target => "another branch target",
            Change::Operand => "another operand",
            Change::Swap => "two operands swapped",
            Change::Constant => "another constant",
            Change::Type => "another type",
            Change::Word => "another word",
            Change::Lost => "a line lost",
            Change::Doubled => "a line doubled",
        }
    }
}

pub struct Mutant {
    pub change: Change,
    /// The lines that stand in for the one, each with its line break.
    pub text: String,
}

/// `line` and a line break, with `text` in place of `range`.
pub fn replaced(line: &str, range: Range<usize>, text: &str) -> String {
    [&line[..range.start], text, &line[range.end..], "\n"].concat()
}

/// The mutants of the line at `index`. They depend on nothing but the seed and the lines.
pub fn mutants(language: Language, lines: &[&str], index: usize, seed: u64) -> Vec<Mutant> {
    let line = lines[index];
    let mut tokens = language.tokens(line);
    let site = Site { language, lines, index };
    let mut random = Rng::with_seed(seed ^ (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    // No bug loses the first line of a module, a function or a block, or gives it another opcode.
    let is_heading = language.function_name(line).is_some()
        || (language == Language::Mlir && line.trim_start().starts_with("module "))
        || tokens.first().is_none_or(|it| it.role == Role::Label);
    let mut found = Vec::new();
    if !is_heading {
        found.push(Mutant { change: Change::Lost, text: String::new() });
        found.push(Mutant { change: Change::Doubled, text: [line, "\n", line, "\n"].concat() });
        found.extend(swap(line, &tokens));
    }
    tokens.retain(|token| match token.role {
        Role::Type | Role::Constant => true,
        Role::Word => language == Language::Text,
        Role::Alias => language == Language::Mlir && !is_heading && !line.starts_with('#'),
        _ => !is_heading && !token.is_definition(),
    });
    while tokens.len() > MAX_TOKENS {
        tokens.swap_remove(random.usize(1..tokens.len()));
    }
    found.extend(tokens.iter().map(|token| {
        let (change, text) = site.replacement(token, &mut random);
        Mutant { change, text: replaced(line, token.range.clone(), &text) }
    }));
    found
}

fn swap(line: &str, tokens: &[Token]) -> Option<Mutant> {
    let mut operands = tokens.iter().filter(|token| matches!(token.role, Role::Value | Role::Register | Role::Target));
    let last = operands.next_back()?;
    let other = operands.rfind(|other| other.role == last.role && other.text(line) != last.text(line))?;
    let exchanged = [last.text(line), &line[other.range.end..last.range.start], other.text(line)].concat();
    Some(Mutant { change: Change::Swap, text: replaced(line, other.range.start..last.range.end, &exchanged) })
}

struct Site<'a> {
    language: Language,
    lines: &'a [&'a str],
    index: usize,
}

impl Site<'_> {
    fn replacement(&self, token: &Token, random: &mut Rng) -> (Change, String) {
        let text = token.text(self.lines[self.index]);
        let mut nearby = |roles: &[Role]| self.nearby(text, roles, random).unwrap_or_else(|| unlike(text));
        match token.role {
            Role::Opcode => match other_condition(text).filter(|_| self.language == Language::Assembly) {
                Some(opcode) => (Change::Predicate, opcode),
                None => (Change::Opcode, other_opcode(text)),
            },
            Role::Predicate => (Change::Predicate, other_predicate(text).unwrap_or_else(|| unlike(text))),
            Role::Type => (Change::Type, other_type(text)),
            Role::Constant => (Change::Constant, other_constant(text)),
            Role::Target => (Change::Target, nearby(&[Role::Target])),
            Role::Value => (Change::Operand, nearby(&[Role::Value, Role::Definition])),
            Role::Word => (Change::Word, unlike(text)),
            role => (Change::Operand, nearby(&[role])),
        }
    }

    /// Another token with one of `roles`, from a line of this function just above.
    fn nearby(&self, text: &str, roles: &[Role], random: &mut Rng) -> Option<String> {
        for line in self.lines[..self.index].iter().rev().take(NEARBY_LINES) {
            let mut others = self.language.tokens(line);
            others.retain(|other| roles.contains(&other.role) && other.text(line) != text);
            if let Some(other) = random.choice(&others) {
                return Some(other.text(line).into());
            }
            if self.language.function_name(line).is_some() {
                break;
            }
        }
        None
    }
}

/// A token of the same sort as `text` that neither starts nor ends like it.
pub fn unlike(text: &str) -> String {
    let body = text.trim_matches(|c: char| !c.is_alphanumeric());
    let start = text.find(body).unwrap_or(0);
    let is_number = body.starts_with(|c: char| c.is_ascii_digit());
    let is_apart = |other: &&str| {
        let ends = [other.chars().next(), other.chars().next_back()];
        ends[0] != body.chars().next() && ends[1] != body.chars().next_back()
    };
    let others = if is_number { ["3", "5", "7"] } else { ["other", "wrong", "bad"] };
    let other = others.into_iter().find(is_apart).unwrap_or_default();
    let start = if body.is_empty() { usize::from(text.starts_with('"')) } else { start };
    [&text[..start], other, &text[start + body.len()..]].concat()
}

fn opposite(word: &str, pairs: &[(&'static str, &'static str)]) -> Option<&'static str> {
    pairs.iter().find_map(|&(one, other)| (word == one).then_some(other).or((word == other).then_some(one)))
}

fn other_opcode(opcode: &str) -> String {
    // The dialect stays.
    let (dialect, name) = opcode.split_at(opcode.find('.').map_or(0, |dot| dot + 1));
    let mut exchanges = OPPOSITES.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
    match exchanges.find(|(part, _)| name.contains(part)) {
        Some((part, other)) => [dialect, &name.replacen(part, other, 1)].concat(),
        None => [dialect, &unlike(name)].concat(),
    }
}

fn other_condition(opcode: &str) -> Option<String> {
    CONDITIONAL.iter().find_map(|start| {
        let condition = opcode.strip_prefix(start).filter(|condition| *start != "b" || condition.len() > 1)?;
        Some([start, opposite(condition, &CONDITIONS)?].concat())
    })
}

fn other_predicate(predicate: &str) -> Option<String> {
    let other = opposite(&predicate.to_ascii_lowercase(), &CONDITIONS)?;
    Some(if predicate.starts_with(char::is_uppercase) { other.to_ascii_uppercase() } else { other.into() })
}

fn other_type(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match (opposite(name, &[("float", "double"), ("half", "bfloat")]), &name[stem.len()..]) {
        (Some(other), _) => other.into(),
        (None, "") if name.starts_with('%') => unlike(name),
        (None, "") => [name.strip_suffix("index").unwrap_or_default(), "i32"].concat(),
        (None, "32") => [stem, "64"].concat(),
        (None, _) => [stem, "32"].concat(),
    }
}

/// A number is off by one in its last digit before any point or exponent.
fn other_constant(constant: &str) -> String {
    if let Some(other) = opposite(constant, &[("true", "false"), ("undef", "poison")]) {
        return other.into();
    }
    let whole = constant.split('.').next().unwrap_or_default();
    match whole.rfind(|c: char| c.is_ascii_digit()).filter(|_| !constant.starts_with('"')) {
        Some(at) => {
            let digit = constant.as_bytes()[at];
            let other = char::from(if digit == b'9' { b'8' } else { digit + 1 });
            format!("{}{other}{}", &constant[..at], &constant[at + 1..])
        }
        None => unlike(constant),
    }
}
