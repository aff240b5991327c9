//! Works out which value or block each name stands for.
//!
//! Results and block labels are plain to see. Any other name that is new on a line that opens a region is an
//! argument of that region, as in `func.func @f(%arg0: i32) {` or `scf.for %i = ... {`.

use crate::scan::{self, Braces, Head, Token};
use foldhash::{HashMap, HashSet};
use std::ops::Range;

/// One occurrence of a name.
pub struct Mention {
    /// Its bytes in the line.
    pub range: Range<usize>,
    /// An index into [`Resolved::definitions`]. `None` if nothing defines the name, so only its spelling can tell.
    pub definition: Option<usize>,
}

pub struct Line<'a> {
    /// With its newline.
    pub text: &'a str,
    /// The line that opens the region that this line is in, or that it closes.
    pub parent: Option<usize>,
    /// The function that the line is in, or starts. Empty if there is none.
    pub function: &'a str,
    /// Whether the line is a whole op that makes a constant, which means the same wherever it stands.
    pub is_constant: bool,
    mentions: Range<usize>,
    braces: Braces,
}

impl Line<'_> {
    /// Whether this is a line such as `cond {`, which opens a region of the op on the line above.
    fn only_opens_region(&self) -> bool {
        self.text
            .trim()
            .strip_suffix('{')
            .is_some_and(|label| label.trim().bytes().all(|byte| byte.is_ascii_alphabetic()))
    }
}

/// Where a value, block or alias is defined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Definition {
    pub line: usize,
    /// Which of the line's mentions it is.
    pub position: usize,
}

#[derive(Default)]
pub struct Resolved<'a> {
    pub lines: Vec<Line<'a>>,
    pub definitions: Vec<Definition>,
    mentions: Vec<Mention>,
}

/// The names in sight, and what they hid.
#[derive(Default)]
struct Scopes<'a> {
    visible: HashMap<&'a str, usize>,
    hidden: Vec<(&'a str, Option<usize>)>,
}

impl<'a> Scopes<'a> {
    fn define(&mut self, name: &'a str, definition: usize) {
        self.hidden.push((name, self.visible.insert(name, definition)));
    }

    fn unwind(&mut self, mark: usize) {
        for (name, hidden) in self.hidden.drain(mark..).rev() {
            match hidden {
                Some(definition) => self.visible.insert(name, definition),
                None => self.visible.remove(name),
            };
        }
    }
}

/// Whether `range` is LLVM's `!5` or `#0`. The dump of a function numbers those its own way, and does not define them.
fn is_llvm_node(line: &str, range: &Range<usize>) -> bool {
    match line.as_bytes()[range.clone()] {
        [b'!', b'0'..=b'9', ..] => true,
        [b'#', b'0'..=b'9', ..] => line[..range.start].ends_with(' '),
        _ => false,
    }
}

/// The definitions of each region, by the line that opens it.
type Regions<'a> = HashMap<Option<usize>, Vec<(&'a str, usize)>>;

impl<'a> Resolved<'a> {
    pub fn new(text: &'a str) -> Resolved<'a> {
        let mut resolved = Resolved::default();
        let regions = resolved.read_lines(text);
        let undefined = resolved.resolve_uses(regions);
        if !undefined.is_empty() {
            resolved.pin(&undefined);
        }
        resolved
    }

    pub fn mentions(&self, line: usize) -> &[Mention] {
        &self.mentions[self.lines[line].mentions.clone()]
    }

    /// The definitions that a line mentions, in order.
    pub fn names(&self, line: usize) -> impl Iterator<Item = usize> {
        self.mentions(line).iter().filter_map(|mention| mention.definition)
    }

    /// The stretches of a line before, between and after its names, without indentation and newline.
    pub fn stretches(&self, line: usize) -> impl Iterator<Item = Range<usize>> {
        let text = self.lines[line].text.trim_end();
        let mut start = text.len() - text.trim_start().len();
        let names = self.mentions(line).iter().filter(|mention| mention.definition.is_some());
        let stops = names.map(|mention| (mention.range.start, mention.range.end)).chain([(text.len(), text.len())]);
        stops.map(move |(end, next)| std::mem::replace(&mut start, next)..end)
    }

    /// A line without its names.
    pub fn skeleton(&self, line: usize) -> impl Iterator<Item = &'a str> {
        let text = self.lines[line].text;
        self.stretches(line).map(move |range| &text[range])
    }

    /// The definitions that `line` makes, in order.
    pub fn defined_by(&self, line: usize) -> impl Iterator<Item = usize> {
        self.mentions(line).iter().enumerate().filter_map(move |(position, mention)| {
            mention.definition.filter(|&index| self.definitions[index] == Definition { line, position })
        })
    }

    /// Finds every name, and the results, blocks and aliases that each region defines.
    fn read_lines(&mut self, text: &'a str) -> Regions<'a> {
        let aliases: HashSet<_> = text.lines().filter_map(scan::alias_definition).map(|(name, _)| name).collect();
        let mut regions = Regions::default();
        let mut open = Vec::new();
        for (line, text) in text.split_inclusive('\n').enumerate() {
            let defining = match scan::alias_definition(text) {
                Some((name, _)) => name.len(),
                None if text.trim_start().starts_with(['^', '%']) && text.ends_with(":\n") => text.len(),
                None => scan::results_length(text),
            };
            let (parent, first) = (open.last().copied(), self.mentions.len());
            let mut braces = Braces::default();
            for (token, range) in scan::tokens(text) {
                braces.count(token);
                let name = &text[range.clone()];
                if token == Token::Name
                    || token == Token::Alias && (aliases.contains(name) || is_llvm_node(text, &range))
                {
                    let definition = (range.start < defining).then_some(self.definitions.len());
                    if let Some(index) = definition {
                        self.definitions.push(Definition { line, position: self.mentions.len() - first });
                        regions.entry(parent).or_default().push((name, index));
                    }
                    self.mentions.push(Mention { range, definition });
                }
            }
            open.truncate(open.len().saturating_sub(braces.closes));
            open.resize(open.len() + braces.opens, line);
            let (head, mentions) = (Head::of(text), first..self.mentions.len());
            let function =
                if head.is_function() { head.symbol } else { parent.map_or("", |it| self.lines[it].function) };
            let is_constant = head.is_constant() && mentions.len() == 1 && braces.opens + braces.closes == 0;
            self.lines.push(Line { text, parent, function, is_constant, mentions, braces });
        }
        regions
    }

    /// Returns the names that have no definition, or two in one region.
    fn resolve_uses(&mut self, mut regions: Regions<'a>) -> HashSet<&'a str> {
        let mut unclear = HashSet::default();
        let mut scopes = Scopes::default();
        let mut enter = |region, scopes: &mut Scopes<'a>, unclear: &mut HashSet<&'a str>| {
            let names = regions.remove(&region).unwrap_or_default();
            names.iter().for_each(|&(name, definition)| scopes.define(name, definition));
            unclear.extend(names.iter().filter(|(name, index)| scopes.visible[name] != *index).map(|(name, _)| name));
        };
        enter(None, &mut scopes, &mut unclear);

        // For each open region: where the arguments of its op start in `scopes`, and where its own names do.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut carried = None;
        for (index, line) in self.lines.iter().enumerate() {
            let mut arguments_start = carried.take().unwrap_or(scopes.hidden.len());
            let opens_below = line.braces.opens == 0 && self.lines.get(index + 1).is_some_and(Line::only_opens_region);
            if let Some((arguments, body)) = open.drain(open.len().saturating_sub(line.braces.closes)..).next() {
                // After `} else {`, the arguments of the op are still in sight.
                scopes.unwind(if line.braces.opens > 0 { body } else { arguments });
                arguments_start = arguments;
            }
            let mentions = self.mentions[line.mentions.clone()].iter_mut().enumerate();
            for (position, mention) in mentions.filter(|(_, mention)| mention.definition.is_none()) {
                let name = &line.text[mention.range.clone()];
                mention.definition = scopes.visible.get(name).copied();
                let may_be_new = line.braces.opens > 0 || opens_below || is_llvm_node(line.text, &mention.range);
                if mention.definition.is_none() && may_be_new {
                    mention.definition = Some(self.definitions.len());
                    scopes.define(name, self.definitions.len());
                    self.definitions.push(Definition { line: index, position });
                }
                unclear.extend(mention.definition.is_none().then_some(name));
            }
            carried = opens_below.then_some(arguments_start);
            if line.braces.opens > 0 {
                open.resize(open.len() + line.braces.opens, (arguments_start, scopes.hidden.len()));
                enter(Some(index), &mut scopes, &mut unclear);
            }
        }
        unclear
    }

    /// Makes `names` compare by spelling everywhere. Where the syntax is not understood, renaming could hide a change.
    fn pin(&mut self, names: &HashSet<&str>) {
        for line in &self.lines {
            for mention in &mut self.mentions[line.mentions.clone()] {
                if names.contains(&line.text[mention.range.clone()]) {
                    mention.definition = None;
                }
            }
        }
    }
}
