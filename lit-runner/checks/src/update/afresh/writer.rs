//! Writes one block of checks. An old line that still says all that a new one would stays, and variables keep their
//! names, so that the diff shows only what the compiler changed.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use relit_filecheck::Kind;

use super::segments::{Need, Segment};
use super::style::Style;
use super::{Output, Subject};
use crate::language::{Language, Role, Token};
use crate::update::noise::{Hole, Scrub};
use crate::update::pairing::{Shape, predecessors};
use crate::update::pattern::{Pattern, Values};
use crate::update::render::{Escapes, variable_name};

/// How alike an old directive and a line must be for the line to be checked on that account alone.
const MIN_LIKENESS: f32 = 0.5;

/// A directive of a block.
#[derive(Clone)]
pub struct Line {
    pub kind: Kind,
    pub pattern: String,
    pub is_literal: bool,
    /// How far in its pattern stands. `None` right after the colon.
    pub indent: Option<usize>,
    /// The index of the old directive that it succeeds.
    pub origin: Option<usize>,
}

impl Line {
    pub fn as_pattern(&self) -> Pattern<'_> {
        Pattern { text: &self.pattern, is_literal: self.is_literal }
    }
}

/// What the variables hold.
#[derive(Clone, Default)]
pub struct Bindings {
    pub values: Values,
    /// From a name such as `%0` or `#1` to the variable that holds it, with or without its sigil.
    holders: HashMap<String, String>,
}

impl Bindings {
    pub fn new(values: Values) -> Self {
        Bindings { values, holders: HashMap::new() }
    }

    fn bind(&mut self, name: &str, key: &str, text: &str) {
        self.values.insert(name.into(), text.into());
        self.holders.insert(key.into(), name.into());
    }

    /// Notes that `name` captured `output[range]`, if that outlives its function.
    pub fn bind_if_global(&mut self, name: &str, output: &str, range: Range<usize>) {
        let start = range.start - usize::from(output[..range.start].ends_with(['#', '!', '@']));
        if output[start..].starts_with(['#', '!', '@']) || name.starts_with('$') {
            self.bind(name, &output[start..range.end], &output[range]);
        }
    }

    /// The variable that holds `key`, and whether it has the sigil too.
    fn holder(&self, key: &str) -> Option<(&str, bool)> {
        let name = self.holders.get(key)?;
        let value = self.values.get(name)?;
        (value == key || *value == key[1..]).then_some((name, value == key))
    }
}

/// What is the same for all the ways in which a block is tried.
pub struct Setting<'a> {
    pub subject: Subject<'a>,
    pub style: &'a Style,
    pub escapes: &'a Escapes,
    /// Whether a value is spelled out where its capture would pin nothing.
    pub is_strict: bool,
}

/// The block for one output, and the global variables after it.
pub fn write(setting: &Setting, output: &Output, old: &[Line], scrubs: &[Scrub]) -> (Vec<Line>, Bindings) {
    let segments = output.segments(setting.subject, old, setting.style);
    let mut writer = Writer::new(setting, output, old, &segments, scrubs);
    let drafts = segments.iter().map(|segment| Shape::new(segment.kind, Pattern::new(&writer.draft(segment))));
    let drafts: Vec<Shape> = drafts.collect();
    let shapes: Vec<Shape> = old.iter().map(|line| Shape::new(line.kind, line.as_pattern())).collect();
    let origins = predecessors(&shapes, &drafts);
    writer.inherit_names(segments.iter().zip(&origins).filter_map(|(segment, it)| Some((segment, &old[(*it)?]))));

    let (mut lines, mut previous) = (Vec::<Line>::new(), None);
    for ((segment, origin), draft) in segments.iter().zip(origins).zip(&drafts) {
        let predecessor = origin.map(|index| &old[index]);
        let kept = predecessor.filter(|line| segment.pattern.is_none() && writer.adopt(line, segment));
        let is_needed = segment.need == Need::Always
            || origin.is_some_and(|index| kept.is_some() || shapes[index].likeness(draft) >= Some(MIN_LIKENESS))
            || (segment.need == Need::IfReferenced && writer.is_referenced(segment));
        if !is_needed {
            continue;
        }
        let follows = previous.replace(segment.index).is_some_and(|index| index + 1 == segment.index);
        // Whether something stands between the name of an assembly function and its first block is not checked.
        let is_loose = matches!(setting.subject, Subject::Table(_))
            || (output.language == Language::Assembly && lines.last().is_some_and(|line| line.kind == Kind::Label));
        let is_next = predecessor.is_some_and(|line| line.kind == Kind::Next) || (setting.style.uses_next && !is_loose);
        let kind = if segment.kind == Kind::Plain && follows && is_next { Kind::Next } else { segment.kind };
        let pattern = match (kept, &segment.pattern) {
            (Some(line), _) => line.pattern.clone(),
            (None, Some(pattern)) => pattern.clone(),
            (None, None) => writer.render(segment),
        };
        let is_literal = predecessor.is_some_and(|line| line.is_literal && line.pattern == pattern);
        lines.push(Line { kind, pattern, is_literal, indent: segment.indent, origin });
    }
    (lines, writer.globals)
}

/// Why a value should get an old name, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Definition,
    Namesake,
    FirstUse,
    Use,
}

struct Writer<'a> {
    setting: &'a Setting<'a>,
    output: &'a Output<'a>,
    scrubs: &'a [Scrub],
    /// All that the checks so far have captured, and the part of it that outlives the function.
    bindings: Bindings,
    globals: Bindings,
    /// The values and blocks that the function defines.
    defined: HashSet<String>,
    /// How often each is used, and its definition too where a check captures that.
    mentions: HashMap<String, usize>,
    /// Those that were captured at a use, and whose definition is yet to come.
    awaited: HashSet<String>,
    /// Those that the old checks spelled out.
    spelled_out: HashSet<String>,
    /// The old names for each one's captures to come.
    inherited: HashMap<String, VecDeque<String>>,
    taken: HashSet<String>,
}

impl<'a> Writer<'a> {
    fn new(setting: &'a Setting, output: &'a Output, old: &[Line], segments: &[Segment], scrubs: &'a [Scrub]) -> Self {
        let (bindings, globals) = (output.globals.clone(), output.globals.clone());
        let (defined, mentions, awaited, spelled_out, inherited, taken) = Default::default();
        let mut writer = Writer {
            setting,
            output,
            scrubs,
            bindings,
            globals,
            defined,
            mentions,
            awaited,
            spelled_out,
            inherited,
            taken,
        };
        for segment in segments {
            let line = output.lines[segment.index];
            for token in output.language.tokens(line).iter().filter(|token| token.is_local()) {
                writer.defined.extend(token.is_definition().then(|| token.key(line).into_owned()));
            }
            for token in writer.names_in(segment) {
                *writer.mentions.entry(token.key(line).into_owned()).or_default() += 1;
            }
        }
        for outline in old.iter().map(|line| line.as_pattern().outline()) {
            let tokens = output.language.tokens(&outline).into_iter();
            let names = tokens.filter(|it| (it.is_local() && it.role != Role::Label) || it.role == Role::Alias);
            writer.spelled_out.extend(names.map(|token| token.text(&outline).to_owned()));
        }
        writer
    }

    /// The tokens of `segment` that this style writes as variables.
    fn names_in(&self, segment: &Segment) -> Vec<Token> {
        let (language, style) = (self.output.language, self.setting.style);
        if !language.has_values() || segment.kind == Kind::Label || style.has_flag("--preserve-names") {
            return Vec::new();
        }
        let mut tokens = language.tokens(self.output.lines[segment.index]);
        tokens.retain(|token| {
            let is_captured = match token.role {
                Role::Label => style.captures_labels,
                Role::Target => style.captures_labels || language == Language::LlvmIr,
                role => token.is_local() || role == Role::Alias,
            };
            is_captured && segment.range.start <= token.range.start && token.range.end <= segment.range.end
        });
        tokens
    }

    fn scrubbed(&self, line: &str) -> Vec<Hole> {
        let scrubs = self.scrubs.iter().filter(|_| self.output.language == Language::Assembly);
        scrubs.flat_map(|scrub| scrub.holes(line)).collect()
    }

    /// Roughly its pattern, to find its predecessor by.
    fn draft(&self, segment: &Segment) -> String {
        let line = self.output.lines[segment.index];
        let named = self.names_in(segment).into_iter().filter(|it| !self.spelled_out.contains(&*it.key(line)));
        let holes = named.map(|token| (token.range.clone(), format!("[[{}]]", self.natural_name(&token, line))));
        let holes = holes.chain(self.scrubbed(line)).collect();
        segment.pattern.clone().unwrap_or_else(|| self.setting.escapes.spell(line, segment.range.clone(), holes))
    }

    /// Gives each value the name that stood in its place.
    fn inherit_names<'s>(&mut self, pairs: impl Iterator<Item = (&'s Segment, &'s Line)>) {
        let mut claims = Vec::new();
        for (segment, old) in pairs {
            let line = self.output.lines[segment.index];
            let mut tokens = self.names_in(segment);
            tokens.retain(|token| !self.spelled_out.contains(&*token.key(line)) || token.is_definition());
            let names: Vec<_> = old.as_pattern().variables().collect();
            let has_result = old.pattern.trim_start_matches('%').starts_with("[[");
            for (at, token) in tokens.iter().enumerate() {
                let is_numbered = token.key(line)[1..].parse::<u32>().is_ok();
                let natural = self.natural_name(token, line);
                let namesake = names.iter().find(|(name, _)| !is_numbered && *name == natural);
                let in_place = names
                    .get(at)
                    .filter(|_| tokens.len() == names.len() || (at == 0 && has_result && token.is_definition()));
                let (claim, name) = match (namesake, in_place) {
                    (_, Some(&(name, true))) if token.is_definition() => (Claim::Definition, name),
                    (Some(&(name, _)), _) => (Claim::Namesake, name),
                    (_, Some(&(name, true))) => (Claim::FirstUse, name),
                    (_, Some(&(name, false))) => (Claim::Use, name),
                    (None, None) => continue,
                };
                claims.push((claim, token.role == Role::Alias, token.key(line).into_owned(), name));
            }
        }
        claims.sort_by_key(|&(claim, ..)| claim);
        // Only in MLIR is one name defined again and again.
        let is_mlir = self.output.language == Language::Mlir;
        for (claim, is_global, key, name) in claims {
            let is_free = match is_global {
                true => !self.bindings.values.contains_key(name) || is_mlir,
                false => !self.output.global_names.contains(name),
            };
            let wants_one = !self.inherited.contains_key(&key) || (is_mlir && claim == Claim::Definition);
            if is_free && wants_one && self.taken.insert(name.into()) {
                self.inherited.entry(key).or_default().push_back(name.into());
            }
        }
    }

    /// The variable that `token` is to be written as a use of, and whether that holds the sigil too.
    fn holder(&self, token: &Token, key: &str) -> Option<(&str, bool)> {
        // In MLIR, each region may define `%0` anew.
        let is_new = token.is_definition() && self.output.language == Language::Mlir && !self.awaited.contains(key);
        self.bindings.holder(key).filter(|_| !is_new)
    }

    fn is_referenced(&self, segment: &Segment) -> bool {
        let line = self.output.lines[segment.index];
        self.names_in(segment).first().is_some_and(|token| self.bindings.holder(token.text(line)).is_some())
    }

    fn bind(&mut self, name: &str, token: &Token, line: &str, range: Range<usize>) {
        let key = token.key(line);
        if let Some(names) = self.inherited.get_mut(&*key) {
            names.retain(|other| other != name);
        }
        self.taken.insert(name.into());
        self.bindings.bind(name, &key, &line[range.clone()]);
        self.globals.bind_if_global(name, line, range);
        self.awaited.extend((!token.is_definition()).then(|| key.into_owned()));
    }

    /// Whether `old` matches all of `segment` and ties its values together as a new line would. If so, it is taken over.
    fn adopt(&mut self, old: &Line, segment: &Segment) -> bool {
        let (line, start) = (self.output.lines[segment.index], segment.range.start);
        let Some(found) = old.as_pattern().find(&line[start..], &self.bindings.values, self.output.options) else {
            return false;
        };
        let code = self.output.language.code(line);
        let end = start + found.range.end;
        let covers = found.range.start == 0 && end >= code.end.min(segment.range.end);
        if !(covers || code.is_empty()) || (segment.kind == Kind::Same && end > segment.range.end) {
            return false;
        }
        let tokens = self.output.language.tokens(line);
        let mut captures = Vec::new();
        for (name, range) in found.captures {
            let range = start + range.start..start + range.end;
            let is_own = |token: &&Token| {
                let is_unused_label = token.role == Role::Label && self.mentions.get(&*token.key(line)) <= Some(&1);
                (token.range.start..=token.range.start + 1).contains(&range.start)
                    && (range.end == token.range.end || (is_unused_label && range.end == token.range.end + 1))
            };
            let Some(token) = tokens.iter().find(is_own) else { return false };
            let key = token.key(line);
            let is_its_name = match self.inherited.get(&*key).and_then(VecDeque::front) {
                Some(next) => *next == name,
                None => !self.bindings.values.contains_key(&name) && !self.taken.contains(&name),
            };
            let is_repeated = captures.iter().any(|(_, other, _): &(_, &Token, _)| other.key(line) == key);
            if !is_its_name || is_repeated || (token.role != Role::Type && self.holder(token, &key).is_some()) {
                return false;
            }
            captures.push((name, token, range));
        }
        for (name, token, range) in captures {
            self.bind(&name, token, line, range);
        }
        for token in tokens.iter().filter(|token| token.is_definition()) {
            self.awaited.remove(&*token.key(line));
        }
        true
    }

    fn render(&mut self, segment: &Segment) -> String {
        let line = self.output.lines[segment.index];
        let mut holes = self.scrubbed(line);
        for token in self.names_in(segment) {
            holes.extend(self.stand_in(&token, segment));
            if token.is_definition() {
                self.awaited.remove(&*token.key(line));
            }
        }
        let pattern = self.setting.escapes.spell(line, segment.range.clone(), holes);
        if self.setting.style.escapes_brackets { pattern.replace("[%[[", r"{{\[}}%[[") } else { pattern }
    }

    /// What stands for `token`, unless its own text does.
    fn stand_in(&mut self, token: &Token, segment: &Segment) -> Option<Hole> {
        let (language, line) = (self.output.language, self.output.lines[segment.index]);
        let (key, mut range) = (token.key(line), token.range.clone());
        let has_sigil = key == token.text(line);
        let bare = range.start + usize::from(has_sigil)..range.end;
        match self.holder(token, &key) {
            Some((name, true)) => return has_sigil.then(|| (range, format!("[[{name}]]"))),
            Some((name, false)) => return Some((bare, format!("[[{name}]]"))),
            None => {}
        }
        let is_alone = self.mentions.get(&*key) <= Some(&1);
        // The first block of a function may have a number and no line of its own. Other strangers are types.
        let is_stranger = token.is_local() && !self.defined.contains(&*key) && key[1..].parse::<u32>().is_err();
        let is_spelled_out = self.spelled_out.contains(&*key)
            || (is_stranger && language == Language::LlvmIr)
            || (token.role == Role::Alias && language == Language::Mlir)
            || (self.setting.is_strict && is_alone && token.is_local() && !token.is_definition());
        if is_spelled_out {
            return None;
        }
        let regex = match (language, token.role, key.as_bytes()[0]) {
            (Language::MachineIr, ..) => "%[0-9]+",
            (Language::Mlir, ..) => {
                range = bare;
                // `.*` would run on to a later argument of the same type.
                let is_ambiguous = line[segment.range.end..].contains(&line[range.end..segment.range.end]);
                if segment.kind == Kind::Same && is_ambiguous { "[^:]+" } else { &self.setting.style.value_regex }
            }
            (_, Role::Alias, b'!') => "![0-9]+",
            (_, Role::Alias, _) => {
                range = bare;
                "[0-9]+"
            }
            (_, Role::Label, _) if is_alone => {
                range.end += 1;
                ".*:"
            }
            (_, Role::Label | Role::Target, _) if self.setting.style.captures_labels => {
                range = bare;
                ".*"
            }
            _ => "%.*",
        };
        let name =
            self.inherited.get_mut(&*key).and_then(VecDeque::pop_front).unwrap_or_else(|| self.new_name(token, line));
        self.bind(&name, token, line, range.clone());
        Some((range, format!("[[{name}:{regex}]]")))
    }

    /// The name that the scripts derive from a token.
    fn natural_name(&self, token: &Token, line: &str) -> String {
        let key = token.key(line);
        let numbered = match (self.output.language, token.role, key.as_bytes()[0]) {
            (Language::Mlir, ..) => return "VAL_".into(),
            (Language::MachineIr, ..) => {
                let opcode = Language::MachineIr.tokens(line).into_iter().find(|it| it.role == Role::Opcode);
                return opcode.map_or("REG", |opcode| opcode.text(line)).replace(['.', '$'], "_");
            }
            (_, Role::Alias, b'#') => "ATTR",
            (_, Role::Alias, b'@') => "GLOB",
            (_, Role::Alias, _) => match line[..token.range.start].trim_end().rsplit(' ').next() {
                Some("!dbg") => "DBG",
                Some("!prof") => "PROF",
                Some("!tbaa") => "TBAA",
                Some("!range") => "RNG",
                Some("!llvm.loop") => "LOOP",
                Some("!llvm.access.group") => "ACC_GRP",
                _ => "META",
            },
            (_, Role::Label | Role::Target, _) if self.setting.style.captures_labels => "BB",
            _ => "TMP",
        };
        variable_name(&key[1..], numbered)
    }

    fn new_name(&self, token: &Token, line: &str) -> String {
        let scope = if token.role == Role::Alias && self.output.options.enable_var_scope { "$" } else { "" };
        let base = [scope, &self.natural_name(token, line)].concat();
        let joint = if base.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        let numbered = (usize::from(!base.ends_with('_'))..).map(|number| format!("{base}{joint}{number}"));
        let is_free = |name: &String| {
            !self.taken.contains(name)
                && !self.output.global_names.contains(name)
                && !self.bindings.values.contains_key(name)
        };
        let plain = (self.output.language != Language::Mlir).then(|| base.clone());
        plain.into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}
