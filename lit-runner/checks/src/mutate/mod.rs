//! Finds the bugs that a test would miss: damages the output that it passed on, and asks FileCheck again.

pub(crate) mod mutants;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use relit_filecheck::{CheckFile, Detail, Kind, Outcome, Run, RunOptions, Source, Verdict, written};

use crate::language::{Language, Role};
pub use mutants::Change;
use mutants::{Mutant, mutants};

/// Of a longer output, this many lines are picked at random.
const MAX_LINES: usize = 20_000;
/// How many survivors a section keeps.
const KEPT_SURVIVORS: usize = 3;

/// What the checks make of the mutants of one output.
pub struct Score {
    pub sections: Vec<Section>,
    /// Whether they all pass on the tool's input.
    pub accepts_input: bool,
}

/// The output from one label to the next.
#[derive(Default)]
pub struct Section {
    /// The number of the label's line, and its pattern. `None` above the first label.
    pub label: Option<(usize, String)>,
    pub tried: usize,
    pub caught: usize,
    /// The most telling first.
    pub survivors: Vec<Survivor>,
}

/// A mutant that passes.
pub struct Survivor {
    pub change: Change,
    /// The number of the line of the directive that matches the damaged line, if one does.
    pub check_line: Option<usize>,
    pub output_line: usize,
    pub before: String,
    pub after: String,
}

impl Survivor {
    /// A gap in a check says more than a line that nobody meant to check.
    fn rank(&self) -> impl Ord + use<> {
        (self.change != Change::NothingDone, self.check_line.is_none(), self.change)
    }
}

impl Section {
    fn count(&mut self, is_caught: bool, survivor: impl FnOnce() -> Survivor) {
        self.tried += 1;
        self.caught += usize::from(is_caught);
        if is_caught {
            return;
        }
        self.survivors.push(survivor());
        self.survivors.sort_by_key(Survivor::rank);
        // One for each line and for each kind of change tells more than three alike.
        let (mut lines, mut changes) = (HashSet::new(), HashSet::new());
        self.survivors.retain(|it| {
            !lines.contains(&it.output_line) && changes.insert(it.change as u8) && lines.insert(it.output_line)
        });
        self.survivors.truncate(KEPT_SURVIVORS);
    }
}

/// Scores `readers`, the FileCheck commands that all read `output` and treat white space alike. The first has the
/// labels. `tool_input` is the text that the output was made from. `None` if one of them fails on the output itself.
pub fn score(readers: &[CheckFile], output: &[u8], tool_input: Option<&str>, seed: u64) -> Option<Score> {
    let checks = readers.first()?;
    let source = checks.input("", output);
    let mut replays = readers.iter().map(|reader| reader.replay(&source)).collect::<Option<Vec<_>>>()?;
    let output = Output::new(checks, &source);
    let mut sections: Vec<Section> = output.sections(checks);
    let mut targets = output.code_lines();
    if targets.len() > MAX_LINES {
        targets = fastrand::Rng::with_seed(seed).choose_multiple(targets, MAX_LINES);
        targets.sort_unstable();
    }
    for index in targets {
        let section = &mut sections[output.labels.partition_point(|&(_, start)| start <= index)];
        for Mutant { change, text } in mutants(output.language, &output.lines, index, seed) {
            let range = output.starts[index]..output.starts[index + 1];
            let is_caught = replays.iter_mut().any(|it| it.judge(range.clone(), text.as_bytes()) == Verdict::Rejected);
            section.count(is_caught, || Survivor {
                change,
                check_line: output.checked_by.get(&index).copied(),
                output_line: index + 1,
                before: output.lines[index].into(),
                after: text,
            });
        }
    }
    let accepts_input = tool_input.is_some_and(|input| try_input(readers, &output, input, &mut sections));
    sections.retain(|section| section.tried > 0);
    Some(Score { sections, accepts_input })
}

/// Counts the tool's input as one more mutant of each section that the tool changed. Says whether all of it passes.
fn try_input(readers: &[CheckFile], output: &Output, input: &str, sections: &mut [Section]) -> bool {
    let lines: Vec<&str> = input.lines().collect();
    if Language::of(&lines) != output.language {
        return false;
    }
    // A tool drops comments, and a directive would match itself.
    let prefixes = readers.iter().flat_map(|reader| reader.options().active_check_prefixes());
    let prefixes: Vec<&str> = prefixes.chain(["RUN"]).collect();
    let directives: HashSet<usize> = written::directives(input, &prefixes, &[]).iter().map(|it| it.index).collect();
    let code = lines.iter().enumerate().filter_map(|(index, line)| {
        let code = output.language.code(line);
        let is_comment = if output.language == Language::Text { directives.contains(&index) } else { code.is_empty() };
        (!is_comment || line.trim().is_empty()).then(|| [&line[..code.end], "\n"])
    });
    let text: String = code.flatten().collect();
    let source = readers[0].input("", text.as_str());
    let unchanged = Output::new(&readers[0], &source);
    let others_pass = readers[1..].iter().all(|reader| reader.check(text.as_bytes()).is_ok());
    let mut fails = vec![false; sections.len()];
    for failure in unchanged.run.failures() {
        // An implicit NOT has no line, and spoils them all.
        match failure.directive.line() {
            Some(line) => fails[output.labels.partition_point(|&(label, _)| label <= line)] = true,
            None => fails.fill(true),
        }
    }
    for (index, section) in sections.iter_mut().enumerate() {
        let label = section.label.as_ref().map(|&(line, _)| line);
        let (Some(before), Some(after)) = (unchanged.lines_under(label), output.lines_under(label)) else { continue };
        if (label.is_some() || output.labels.is_empty()) && !unchanged.meaning(before).eq(output.meaning(after)) {
            section.count(fails[index] || !others_pass, || Survivor {
                change: Change::NothingDone,
                check_line: None,
                output_line: 0,
                before: String::new(),
                after: String::new(),
            });
        }
    }
    others_pass && unchanged.run.passed()
}

/// A text by lines, and what the checks match in it.
struct Output<'a> {
    language: Language,
    /// A line that is not UTF-8 counts as empty.
    lines: Vec<&'a str>,
    /// Where each line starts, and where the last ends.
    starts: Vec<usize>,
    run: Run,
    /// For each label that matched, in order: the number of its line, and the index of the line that it matched.
    labels: Vec<(usize, usize)>,
    /// From the index of a line to the number of the first directive that matched in it.
    checked_by: BTreeMap<usize, usize>,
}

impl<'a> Output<'a> {
    fn new(checks: &CheckFile, source: &'a Source) -> Self {
        let (mut lines, mut starts) = (Vec::new(), vec![0]);
        for line in source.text().split_inclusive(|&byte| byte == b'\n') {
            starts.push(starts[lines.len()] + line.len());
            lines.push(str::from_utf8(line).unwrap_or_default().trim_end_matches('\n'));
        }
        let run = checks.run(source, RunOptions { detail: Detail::Matches, keep_going: true });
        let (mut labels, mut checked_by) = (BTreeMap::new(), BTreeMap::new());
        for event in &run.events {
            let (Some(line), Outcome::Found(found)) = (event.directive.line(), &event.outcome) else { continue };
            let index = source.line_number(found.start) - 1;
            checked_by.entry(index).or_insert(line);
            if event.directive.kind == Kind::Label {
                labels.entry(line).or_insert(index);
            }
        }
        Output { language: Language::of(&lines), lines, starts, run, labels: Vec::from_iter(labels), checked_by }
    }

    fn sections(&self, checks: &CheckFile) -> Vec<Section> {
        let labels = checks.directives().iter().filter(|directive| directive.kind == Kind::Label);
        let labels = labels.map(|it| Some((it.line()?, String::from_utf8_lossy(checks.pattern_of(it)).into_owned())));
        [None].into_iter().chain(labels).map(|label| Section { label, ..Section::default() }).collect()
    }

    /// The indices of the lines from the label on the test's line numbered `label` to the next label.
    fn lines_under(&self, label: Option<usize>) -> Option<Range<usize>> {
        let next = match label {
            Some(line) => self.labels.binary_search_by_key(&line, |&(line, _)| line).ok()? + 1,
            None => 0,
        };
        let start = next.checked_sub(1).map_or(0, |own| self.labels[own].1);
        let end = self.labels.get(next).map_or(self.lines.len(), |&(_, index)| index);
        Some(start..end.max(start))
    }

    /// The indices of the lines that say what the program does.
    fn code_lines(&self) -> Vec<usize> {
        let (mut found, mut is_code) = (Vec::new(), self.language != Language::MachineIr);
        for (index, line) in self.lines.iter().enumerate() {
            let starts = |words: &[&str]| words.iter().any(|word| line.trim_start().starts_with(word));
            let is_table = match self.language {
                Language::LlvmIr => starts(&["declare ", "attributes #", "!"]),
                Language::Assembly if starts(&[".section", ".text", ".data"]) => {
                    is_code = !["debug", "eh_frame", "except_tab", ".note"].iter().any(|name| line.contains(name));
                    true
                }
                Language::MachineIr if starts(&["body:", "..."]) => {
                    is_code = starts(&["body:"]);
                    true
                }
                _ => false,
            };
            found.extend((is_code && !is_table && !self.language.is_noise(line)).then_some(index));
        }
        found
    }

    /// What `lines` say, whatever their values are called and however a dialect is abbreviated.
    fn meaning(&self, lines: Range<usize>) -> impl Iterator<Item = &str> {
        let is_statement = |line: &&&str| {
            let is_table = ["declare ", "attributes #", "!", "#"].iter().any(|word| line.starts_with(word));
            !self.language.is_noise(line) && (self.language == Language::Text || !is_table)
        };
        self.lines[lines].iter().filter(is_statement).flat_map(|line| {
            let tokens = self.language.tokens(line).into_iter();
            tokens.filter_map(|token| match token.role {
                Role::Opcode => token.text(line).rsplit('.').next(),
                Role::Predicate | Role::Type | Role::Register => Some(token.text(line)),
                Role::Constant => token.text(line).split('.').next(),
                Role::Word if self.language == Language::Text => Some(token.text(line)),
                _ => None,
            })
        })
    }
}

#[cfg(test)]
mod tests;
